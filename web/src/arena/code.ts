/** The code in what someone has typed or pasted: the code itself, or a link, alone or in a message. */
export const codeIn = (text: string) => /\/arena\/([a-z\d]+)/i.exec(text)?.[1] ?? text.replace(/[^a-z\d]/gi, '');
