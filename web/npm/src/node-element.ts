// A framework may run a page's imports on its server, where there are no elements to define.
export class KhaganBoard {}
