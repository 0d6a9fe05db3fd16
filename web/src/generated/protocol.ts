// Generated from the Rust types by
// KHAGAN_UPDATE_TYPES=1 cargo test -p khagan-server --lib typescript

export type AccountDeletion = {
/**
 * Empty for a guest.
 */
password: string, };

export type ActKind = "mute" | "unmute" | "ban" | "unban" | "annul" | "closeReport" | "takeDown" | "addModerator" | "removeModerator";

export type Action = "join" | "decline" | "seatZen" | "callOff" | "resign" | "claim" | "draw" | "takeBack" | "rematch";

export type AnalysisView = { depth: number, nodes: number,
/**
 * The best first. None once the game is over.
 */
lines: Array<BestLine>, };

export type Annulment = {
/**
 * The player on whose account they are annulled, who must have played them all. Without it, the
 * log names each game's winner, or its White.
 */
player?: string, tables: Array<string>, note: string, };

/**
 * Squares that are drafted under the same limits, such as a back rank.
 */
export type AreaView = {
/**
 * A heading for it.
 */
title: string,
/**
 * Its limits, in a sentence.
 */
rule: string,
/**
 * Its pieces count towards the price limit.
 */
priced: boolean,
/**
 * How many of its squares are replaced, where that is limited.
 */
replaced: Tally | null,
/**
 * The kinds of piece that it takes.
 */
recruits: Array<Recruit>,
/**
 * Its squares, less any extra ones that are absent.
 */
slots: Array<Slot>, };

export type ArenaPhase = "gathering" | "running" | "over";

/**
 * An event in a list.
 */
export type ArenaSummary = { code: string, name: string, format: EventFormat, game: string,
/**
 * Set for a game from the workshop.
 */
title: string | null, clock: string, minutes: number, phase: ArenaPhase, hosting: boolean, startsAt: number | null, createdAt: number, };

export type ArenaView = {
/**
 * Six capitals and digits, read without regard to case.
 */
code: string, name: string, format: EventFormat, game: string,
/**
 * Set for a game from the workshop.
 */
title: string | null, clock: string, options: { [key in string]: string }, draft: DraftSettings | null,
/**
 * Games between two members are rated.
 */
rated: boolean, twoGames: boolean,
/**
 * 0 in an event of rounds.
 */
minutes: number,
/**
 * The last that has been paired.
 */
round: number,
/**
 * 0 in an arena, and in a round robin until it begins.
 */
rounds: number, startsAt: number | null, createdAt: number, host: string,
/**
 * Their account is gone, so anyone may start it.
 */
hostHasLeft: boolean, notice: string, season: SeasonSummary | null, phase: ArenaPhase,
/**
 * It is between two rounds.
 */
resting: boolean,
/**
 * Until an arena's end, or until the next round.
 */
leftMs: number, takesNewcomers: boolean, cutShort: CutShort | null,
/**
 * Best first.
 */
standings: Array<Standing>,
/**
 * The names of those whom the host has removed.
 */
removed: Array<string>,
/**
 * Its games in progress.
 */
tables: Array<TableSummary>, };

/**
 * What one person has in one game.
 */
export type Armoury = { pawnpoints: number,
/**
 * Empty for a game with no collection.
 */
wares: Array<Ware>, armies: Array<SavedArmy>, };

export type ArmyName = { name: string, side: Side, };

/**
 * An army to look at, away from any table.
 */
export type ArmyTrial = { side: Side, army: { [key in string]: string },
/**
 * With it, Zen chooses the army instead.
 */
seed?: number,
/**
 * An army that does not fit is shown with the reason, and not refused.
 */
mending?: boolean, };

/**
 * One side's army, and what may change in it.
 */
export type ArmyView = {
/**
 * Whose army it is.
 */
side: Side,
/**
 * Each square that can be drafted, with the letter that is on it now.
 */
army: { [key in string]: string },
/**
 * Set for a side that the price limit binds.
 */
price: Tally | null,
/**
 * Its squares, grouped by the limits that they share.
 */
areas: Array<AreaView>, };

/**
 * How a short series of Zen against itself went. Shares run from 0 to 1.
 */
export type Balance = { games: number, wins: [number, number],
/**
 * White's share of the points: the low end of its 95% interval, the share, and the high end.
 */
whiteScore: [number, number, number], medianMoves: number,
/**
 * Each way in which games ended, as a sentence, with their number.
 */
endings: Array<[string, number]>,
/**
 * A sentence, if Zen found that a side wins by force from the start.
 */
forcedWin: string | null, };

export type BestLine = { evaluation: Evaluation, moves: Array<LineMove>, };

/**
 * How a board is drawn.
 */
export type BoardStyle = "checked" | "plain" | "lines";

/**
 * Periods that follow the main time. A turn that ends within one does not use it up.
 */
export type Byoyomi = { periods: number, periodMs: number, };

/**
 * A kind of enemy move, to which a copying piece may react.
 */
export type ChartMove = {
/**
 * The name of the piece that moves, or `Castling`.
 */
label: string,
/**
 * The piece to draw for it.
 */
letter: string, };

/**
 * One state of a copying piece, and where each kind of enemy move takes it.
 */
export type ChartState = {
/**
 * Such as `Dormant`, `Rook` or `Locked Rook`.
 */
label: string,
/**
 * How to draw the piece in it.
 */
power: PowerView,
/**
 * For each of the chart's moves, the index of the state that follows, and why.
 */
results: Array<[number, string]>, };

export type Chat = { lines: Array<ChatLine>,
/**
 * Who has turned it off. Nobody can write while either has.
 */
off: [boolean, boolean], };

export type ChatLine = { by: Side, text: string, };

/**
 * Clocks are `minutes+seconds`, such as `5+3`, byoyomi such as `10+3x30`, or `none`.
 */
export type ClockInfo = {
/**
 * The only clocks that two people may play online. Empty when any may be used.
 */
offer: Array<string>,
/**
 * The one to suggest first.
 */
default: string, };

/**
 * The clocks at the moment of sending.
 */
export type ClockView = {
/**
 * All that each side has left before its flag falls, its periods of byoyomi included.
 */
ms: [number, number], running: Side | null,
/**
 * Time that passes before the running clock starts to fall.
 */
graceMs: number, initialMs: number, incrementMs: number, byoyomi?: Byoyomi,
/**
 * Each turn has this many days, which is also `initial_ms`.
 */
days?: number, };

/**
 * From a client, on a table's socket or by POST. Sending one twice does it once.
 */
export type Command = { "t": "move", uci: string, after: number, } | { "t": "offer", kind: OfferKind, after: number, } | { "t": "answer", offer: number, accept: boolean, } | { "t": "resign" } | { "t": "callOff" } | { "t": "claim" } | { "t": "join" } | { "t": "decline" } | { "t": "seatZen", level: ZenLevel, } | { "t": "say", text: string, key?: number, } | { "t": "chat", on: boolean, } | { "t": "draft", side?: Side, } & ({ "do": "army", army: { [key in string]: string }, } | { "do": "supers", squares: Array<string>, } | { "do": "suggest", stage: DraftStage, seed: number, } | { "do": "ready", stage: DraftStage, } | { "do": "unready", stage: DraftStage, } | { "do": "skip" });

/**
 * What a moderator sees of a player, banned or not.
 */
export type Conduct = { name: string, banned: boolean, moderator: boolean, mutedUntil: number | null,
/**
 * The newest 30 of each.
 */
reports: Array<Report>, acts: Array<LoggedAct>, games: Array<TableSummary>, };

/**
 * The answer to making a table.
 */
export type Created = { id: string, };

export type Credentials = { name: string, password: string, };

/**
 * The published design that another was copied from.
 */
export type Credit = {
/**
 * As it was when the copy was made.
 */
title: string, author: string,
/**
 * Set while it is in the gallery.
 */
id: string | null, };

/**
 * Why an event ended early.
 */
export type CutShort = "host" | "noPairing";

export type Design = {
/**
 * It serves wherever a game's id does.
 */
id: string, title: string, text: string, updatedAt: number,
/**
 * Whether the caller may change it.
 */
yours: boolean,
/**
 * Set while it is in the gallery.
 */
listing: Listing | null, credit: Credit | null,
/**
 * For its owner: why a moderator has taken it out of the gallery.
 */
takenDown: string | null, };

/**
 * A square that a piece reaches on an empty board, up to three files and ranks away.
 */
export type DiagramMark = {
/**
 * Files to its owner's right.
 */
right: number,
/**
 * Ranks away from its owner.
 */
forward: number,
/**
 * It may go there when the square is empty.
 */
moves: boolean,
/**
 * It may capture there.
 */
captures: boolean,
/**
 * The line goes on beyond the diagram.
 */
onward: boolean, };

/**
 * A game's draft, as its file describes it.
 */
export type DraftInfo = {
/**
 * How long the players have to choose their armies.
 */
seconds: number,
/**
 * Set if Supers are given out after the armies are chosen.
 */
supersSeconds: number | null,
/**
 * Set if a table chooses how much an army may cost.
 */
priceLimit: PriceLimit | null,
/**
 * The sides that have anything to choose.
 */
sides: Array<Side>,
/**
 * The sides that the price limit binds.
 */
priced: Array<Side>,
/**
 * Accounts unlock its pieces with pawnpoints.
 */
collection: boolean, };

export type DraftSettings = {
/**
 * The price limit, in a game that has one.
 */
limit: number | null,
/**
 * Each player has only what they have unlocked, and earns pawnpoints.
 */
collection: boolean, timed: boolean,
/**
 * A guest may take the free seat of this collection table, which then is open.
 */
opensForGuest?: boolean, };

export type DraftStage = "armies" | "supers";

/**
 * A draft as one viewer may see it. The table's position holds nothing that is secret.
 */
export type DraftView = { stage: DraftStage,
/**
 * The time for this stage, shown as White's clock.
 */
timer: ClockView | null, ready: [boolean, boolean],
/**
 * The squares on which each side's picks are still secret.
 */
hidden: [Array<string>, Array<string>], extras: Array<ExtraView>,
/**
 * The viewer's own, while armies are chosen.
 */
armies: Array<ArmyView>,
/**
 * The viewer's own, while Supers are given.
 */
supers: Array<SupersView>, };

/**
 * What waits for a moderator.
 */
export type Duties = {
/**
 * Counted up to 100.
 */
openReports: number, };

/**
 * One change that a form makes to a file. Pieces are named by their upper-case letters.
 */
export type Edit = { "t": "title",
/**
 * Blank to remove the file's title.
 */
text: string, } | { "t": "hook",
/**
 * The whole line.
 */
text: string, } | { "t": "resize",
/**
 * The new width.
 */
files: number,
/**
 * The new height.
 */
ranks: number, } | { "t": "put",
/**
 * A name such as `e4`.
 */
square: string,
/**
 * Its owner.
 */
side: Side,
/**
 * Its kind.
 */
letter: string, } | { "t": "shift",
/**
 * The square that it is on.
 */
from: string,
/**
 * The square that it goes to.
 */
to: string | null, } | { "t": "mirror" } | { "t": "addPiece",
/**
 * A capital letter that no piece has.
 */
letter: string, } | { "t": "removePiece",
/**
 * The kind that goes.
 */
letter: string, } | { "t": "name",
/**
 * The piece.
 */
letter: string,
/**
 * What sentences are to call it.
 */
text: string, } | { "t": "icon",
/**
 * The piece.
 */
letter: string,
/**
 * A name in the game-icons family, or none for a lettered disc.
 */
icon: string | null, } | { "t": "moves",
/**
 * The piece.
 */
letter: string,
/**
 * In Betza notation.
 */
text: string, } | { "t": "draw",
/**
 * A piece that is [drawable](SheetPiece::drawable).
 */
letter: string,
/**
 * The click.
 */
stroke: Stroke, } | { "t": "pawn",
/**
 * The piece.
 */
letter: string,
/**
 * It is to be a pawn.
 */
on: boolean, } | { "t": "doubleStep",
/**
 * The piece.
 */
letter: string,
/**
 * False takes the double step away.
 */
on: boolean, } | { "t": "promotion",
/**
 * The piece that promotes.
 */
letter: string,
/**
 * The piece that it would become.
 */
to: string,
/**
 * True adds that choice, and false removes it.
 */
on: boolean, } | { "t": "royal",
/**
 * None leaves the game with no royal piece.
 */
letter: string | null,
/**
 * It may be left under attack, and its capture ends the game.
 */
captured: boolean, } | { "t": "goal",
/**
 * None removes the goal.
 */
letter: string | null, } | { "t": "checks",
/**
 * None removes the rule.
 */
count: number | null, } | { "t": "stalemate",
/**
 * `draw`, `loss` or `win`, for that side.
 */
result: string, } | { "t": "switch",
/**
 * Which one.
 */
rule: Switch,
/**
 * The game is to have it.
 */
on: boolean, };

/**
 * A piece as its game draws it.
 */
export type Emblem = { icon: string, } | { token: Token, character: string, };

/**
 * The rule that ended a game.
 */
export type Ending = "checkmate" | "stalemate" | "royalCaptured" | "allCaptured" | "goalReached" | "repetition" | "noProgress" | "insufficientMaterial" | "armiesCannotMeet" | "extinction" | "checks" | "line" | "boardFull" | "bothPassed" | "perpetualCheck" | "dropMate" | "counting" | "chasing" | "bikjang" | "castling";

/**
 * How good a position is for White.
 */
export type Evaluation = {
/**
 * The points that White can expect, from 0 to 1. Once the game is over, it is all there is.
 */
expects: number, centipawns: number | null,
/**
 * A forced win in this many moves, negative if it is Black's.
 */
mate: number | null, };

export type EventFormat = "arena" | "swiss" | "roundRobin";

/**
 * One game of an event.
 */
export type EventGame = {
/**
 * Its table's, if it has one.
 */
id: string,
/**
 * 0 in an arena.
 */
round: number, white: Player,
/**
 * None in a bye.
 */
black: Player | null, state: PairingState, outcome: GameScore | null,
/**
 * What it was, if the host has corrected it.
 */
original: GameScore | null, };

export type EventGames = { games: Array<EventGame>,
/**
 * The `before` of an arena's next page.
 */
next: string | null, };

/**
 * A board on the rules page that shows one rule.
 */
export type Example = {
/**
 * A heading for it.
 */
title: string,
/**
 * What to look at, or to try.
 */
text: string,
/**
 * Where its board begins.
 */
staging: Staging,
/**
 * Why the move that it is about is not legal.
 */
refusal: Note | null, };

export type ExportedGames = { pgn: string, };

/**
 * Squares that a side has only against a strong enemy. Both sides may know this much.
 */
export type ExtraView = {
/**
 * The side that would have them.
 */
side: Side,
/**
 * Their names, whether or not they are present.
 */
squares: Array<string>,
/**
 * The enemy spends enough for them, as the draft stands.
 */
present: boolean,
/**
 * What the enemy must spend for them to be there.
 */
from: number,
/**
 * A sentence that says whether they are there, and why.
 */
text: string, };

export type Fault = "inaccuracy" | "mistake" | "blunder";

export type Followed = { player: Player, online: boolean,
/**
 * The table of a game that they have open, and that anyone may watch.
 */
playing: string | null, };

export type Gallery = { designs: Array<GalleryEntry>,
/**
 * The `before` of the next page.
 */
next: string | null, };

export type GalleryEntry = {
/**
 * It serves wherever a game's id does.
 */
id: string, title: string, listing: Listing, credit: Credit | null, };

export type GalleryOrder = "newest" | "mostPlayed";

/**
 * A game as its file describes it, under one choice of options.
 */
export type GameInfo = {
/**
 * The name by which programs ask for it, such as `orda-mirror`.
 */
id: string,
/**
 * Its name as players see it.
 */
title: string,
/**
 * One line that makes someone want to play.
 */
hook: string,
/**
 * The rules in about three lines, for a first game.
 */
summary: Array<string>,
/**
 * Who made the game.
 */
credits: string,
/**
 * The group that it is listed in, such as `Shogi`.
 */
family: string | null,
/**
 * Listed ahead of the other games.
 */
featured: boolean,
/**
 * The board's width.
 */
files: number,
/**
 * The board's height.
 */
ranks: number,
/**
 * How to draw the board and the pieces.
 */
look: Look,
/**
 * Its own way of writing moves.
 */
notation: Notation | null,
/**
 * Each table draws its own start.
 */
shuffles: boolean,
/**
 * Set if moves place walls.
 */
wall: WallInfo | null,
/**
 * The usual first position, before any draft or shuffle.
 */
startFen: string,
/**
 * The pieces of that position.
 */
start: Array<PieceView>,
/**
 * The squares that no piece can enter or pass.
 */
walls: Array<string>,
/**
 * Pieces can be held in hand.
 */
drops: boolean,
/**
 * A player may sometimes pass.
 */
passes: boolean,
/**
 * A side sees only a part of the board.
 */
fog: boolean,
/**
 * A piece's first move may leave one from the hand on its square.
 */
gating: boolean,
/**
 * How many moves a turn may have.
 */
movesPerTurn: number,
/**
 * What White and Black are called, and how they are drawn.
 */
sides: [SideInfo, SideInfo],
/**
 * Each kind of piece, once for both sides.
 */
pieces: Array<PieceInfo>,
/**
 * What may be chosen before a game.
 */
options: Array<OptionInfo>,
/**
 * The time controls that its file suggests.
 */
clocks: ClockInfo,
/**
 * Captured pieces go in a box beside the board.
 */
capturedBox: boolean,
/**
 * The titles of its lesson's tasks.
 */
tasks: Array<string>,
/**
 * Set if armies are chosen before the game.
 */
draft: DraftInfo | null,
/**
 * How even the sides are. Of those that fit a table, the last counts.
 */
odds: Array<Odds>, };

/**
 * A game with its variations and annotations.
 */
export type GameRecord = {
/**
 * Without `moves`.
 */
start: PositionQuery, tags: Array<[string, string]>,
/**
 * The comment before the first move.
 */
intro: string,
/**
 * `1-0`, `0-1` or `1/2-1/2`.
 */
result: string | null,
/**
 * Each comes after its parent. Of those with one parent, the first continues the line.
 */
moves: Array<RecordedMove>, };

/**
 * Who gets a game's points.
 */
export type GameScore = "white" | "black" | "draw" | "void";

/**
 * Everything on a game's rules page, under its default options. Each string is a paragraph.
 */
export type Guide = {
/**
 * Its title, credits, board and pieces.
 */
game: GameInfo,
/**
 * What its author says ahead of the rules.
 */
intro: Array<string>,
/**
 * The pieces as a table starts with them. In a game with a draft, the default armies.
 */
start: Array<PieceView>,
/**
 * How each side wins, and who moves first.
 */
aim: Array<string>,
/**
 * In the order of the game's `pieces`.
 */
pieces: Array<PieceRules>,
/**
 * One for each mechanism that the game uses.
 */
rules: Array<Topic>,
/**
 * One for each piece that copies the enemy's moves.
 */
charts: Array<PowerChart>,
/**
 * The draws, and running out of time.
 */
ends: Array<string>,
/**
 * The clocks and the options.
 */
table: Array<string>,
/**
 * How its author settles points that could be doubted.
 */
rulings: Array<string>,
/**
 * On the credits.
 */
footnote: string | null,
/**
 * Related games.
 */
seeAlso: Array<SeeAlso>,
/**
 * Positions that each show a rule.
 */
examples: Array<Example>,
/**
 * The lesson, in its order.
 */
tasks: Array<Task>, };

/**
 * What only an event's host can do. Each can be sent twice with no harm.
 */
export type HostOrder = { "t": "remove", name: string, } | { "t": "readmit", name: string, } | { "t": "extend", to: number, } | { "t": "nextRound", after: number, } | { "t": "finish" } | { "t": "correct", game: string, outcome: GameScore, } | { "t": "notice", text: string, } | { "t": "schedule", at: number | null, } | { "t": "season", code: string | null, };

/**
 * What a PGN file held.
 */
export type ImportedGames = { games: Array<GameRecord>,
/**
 * For each game that could not be read: which, where and why.
 */
errors: Array<string>,
/**
 * The file goes on, past what the page takes at once.
 */
more: boolean, };

/**
 * One section of Fairy-Stockfish's `variants.ini`. It has a `text` or a `refusal`.
 */
export type IniGame = { name: string,
/**
 * The line of the first key at fault, or else of its heading.
 */
line: number,
/**
 * The same game as a variant file.
 */
text: string | null,
/**
 * Why no variant file says exactly the same.
 */
refusal: string | null, };

/**
 * The colour of a side's characters.
 */
export type Ink = "black" | "red" | "blue" | "green";

/**
 * A move in one of Zen's lines.
 */
export type LineMove = {
/**
 * Its side made the move before it too.
 */
again?: boolean,
/**
 * As programs write it, such as `g1f3`.
 */
uci: string,
/**
 * As people write it, such as `Nf3`.
 */
san: string,
/**
 * A square, or for a drop the piece's letter and `@`.
 */
from: string,
/**
 * The square that a player would put the piece on.
 */
to: string,
/**
 * The mark to draw it with.
 */
kind: MoveMark,
/**
 * It takes an enemy piece.
 */
capture: boolean,
/**
 * The letter of the piece that it promotes to, is dropped as, or leaves behind.
 */
promotion?: string,
/**
 * The move in the game's own [`Notation`].
 */
native?: string,
/**
 * In a list of legal moves, the squares on one of which it must go on to place a wall: `uci`
 * and `san` then lack that square at their ends. In a move that was played, its wall.
 */
walls?: Array<string>,
/**
 * Why it loses at once, though it looks like a win. A page asks before it plays it.
 */
warning?: string, };

/**
 * One of the site's games in the list of them. Its `GameInfo` says the rest.
 */
export type ListedGame = {
/**
 * A piece that tells it from the others.
 */
emblem: Emblem | null,
/**
 * It can be rated, as it is built in.
 */
rated: boolean,
/**
 * The name by which programs ask for it, such as `orda-mirror`.
 */
id: string,
/**
 * Its name as players see it.
 */
title: string,
/**
 * One line that makes someone want to play.
 */
hook: string,
/**
 * The group that it is listed in, such as `Shogi`.
 */
family: string | null,
/**
 * Listed ahead of the other games.
 */
featured: boolean,
/**
 * A side sees only a part of the board.
 */
fog: boolean,
/**
 * The players may choose their armies.
 */
drafts: boolean, };

/**
 * What the gallery says of a design.
 */
export type Listing = { author: string,
/**
 * Finished games in which both sides moved, but for those that its author played alone.
 */
plays: number,
/**
 * The first time.
 */
publishedAt: number, };

export type Lobby = {
/**
 * Tables with a free seat, the viewer's own among them.
 */
open: Array<TableSummary>,
/**
 * Games to watch.
 */
playing: Array<TableSummary>,
/**
 * How many people are connected.
 */
online: number, };

/**
 * A line of the moderators' log.
 */
export type LoggedAct = { id: number,
/**
 * Null for `khagan admin`.
 */
by: string | null, kind: ActKind,
/**
 * The player, or null once they have left the site.
 */
subject: string | null,
/**
 * A mute's hours, an annulled table's id, a report's id, a design's title or a blocked name.
 */
target: string, note: string, createdAt: number, };

/**
 * How a board and its pieces are drawn.
 */
export type Look = {
/**
 * Checked squares, plain squares or lines.
 */
style: BoardStyle,
/**
 * Set if pieces are drawn as their characters, unless the player prefers pictures.
 */
token: Token | null,
/**
 * The colour of each side's characters.
 */
inks: [Ink, Ink],
/**
 * A river runs across the middle.
 */
river: boolean,
/**
 * The lowest and the highest corner of each rectangle that has its two diagonals drawn.
 */
palaces: Array<[string, string]>,
/**
 * The squares that are marked as a goal.
 */
hill: Array<string>,
/**
 * Where each side's pieces promote.
 */
zones: [Array<string>, Array<string>],
/**
 * The first file lies next to the last.
 */
wraps: boolean, };

/**
 * What concerns one person.
 */
export type Mine = { me: Player,
/**
 * Their open tables and games in progress.
 */
tables: Array<TableSummary>,
/**
 * Challenges that wait for their answer.
 */
challenges: Array<TableSummary>,
/**
 * Those of their latest finished games in which a rematch is on offer, by either player.
 */
rematches: Array<TableSummary>,
/**
 * Set for a moderator.
 */
moderator?: Duties,
/**
 * A date.
 */
mutedUntil?: number, };

/**
 * Whether the server is looking for more of a game's puzzles.
 */
export type Mining = "searching" | "resting" | "done" | "off" | "unsaved" | "impossible";

/**
 * One way to share out Supers.
 */
export type Mix = {
/**
 * A group of pieces, and the Supers given to it.
 */
parts: Array<[string, Tally]>,
/**
 * The Supers given so far are within it.
 */
fits: boolean, };

/**
 * The moves that are drawn with a mark of their own.
 */
export type MoveMark = "plain" | "castle" | "enPassant" | "swap" | "super" | "lock" | "drop" | "gate" | "pass";

/**
 * A move, as text and as squares to draw.
 */
export type MoveView = {
/**
 * As programs write it, such as `g1f3`.
 */
uci: string,
/**
 * As people write it, such as `Nf3`.
 */
san: string,
/**
 * A square, or for a drop the piece's letter and `@`.
 */
from: string,
/**
 * The square that a player would put the piece on.
 */
to: string,
/**
 * The mark to draw it with.
 */
kind: MoveMark,
/**
 * It takes an enemy piece.
 */
capture: boolean,
/**
 * The letter of the piece that it promotes to, is dropped as, or leaves behind.
 */
promotion?: string,
/**
 * The move in the game's own [`Notation`].
 */
native?: string,
/**
 * In a list of legal moves, the squares on one of which it must go on to place a wall: `uci`
 * and `san` then lack that square at their ends. In a move that was played, its wall.
 */
walls?: Array<string>,
/**
 * Why it loses at once, though it looks like a win. A page asks before it plays it.
 */
warning?: string, };

export type NamedArmy = { name: string, army: { [key in string]: string }, };

export type NewArena = { name: string,
/**
 * One of the site's games, or a saved one.
 */
game: string,
/**
 * `minutes+seconds`, or byoyomi such as `10+3x30`. An event of rounds may have days, as `3d`.
 */
clock: string,
/**
 * Without it, an arena.
 */
format?: EventFormat,
/**
 * For an arena: how long people are paired for, from 1 to 720.
 */
minutes?: number,
/**
 * For a Swiss: from 1 to 30.
 */
rounds?: number,
/**
 * Between rounds, up to a week. Without it, 30.
 */
breakSeconds?: number,
/**
 * Each pairing is of two games, with the sides swapped.
 */
twoGames?: boolean,
/**
 * The date on which it starts by itself.
 */
startsAt?: number, options?: { [key in string]: string },
/**
 * Every piece is open, unless this asks for collections. Guests then cannot join.
 */
draft?: NewDraft,
/**
 * Without it, games are rated if they can be.
 */
rated?: boolean,
/**
 * The code of one of the host's seasons.
 */
season?: string,
/**
 * Any random text. Sending it again gives the same arena, with the new settings unless it has begun.
 */
key?: string, };

export type NewArmy = { name: string, side: Side, army: { [key in string]: string },
/**
 * With `false`, another army of this side and name is a `conflict`, unless it is `was`.
 */
replace?: boolean,
/**
 * The saved army that this is an edit of. It gives way, if it is still as the editor saw it.
 */
was?: NamedArmy, };

export type NewDesign = { text: string,
/**
 * Any random text, made once for each form. Sending the same one again gives the same design.
 */
key?: string,
/**
 * It is only to be played: it is not listed, and the caller's next design replaces it.
 */
scratch?: boolean,
/**
 * In a change: the `updatedAt` of the design that the text was made from. If it has been saved
 * since, the change is refused with `conflict`.
 */
version?: number,
/**
 * In a new design: the id of the one that it was made from, which is then credited.
 */
copyOf?: string, };

/**
 * What a new table asks of its draft.
 */
export type NewDraft = {
/**
 * Without it, the game's default.
 */
limit?: number,
/**
 * Without it, true for an account, except at one screen.
 */
collection?: boolean,
/**
 * Without it, true for two people online with a clock.
 */
timed?: boolean, };

export type NewRelation = { relation: Relation, };

export type NewReport = { reason: ReportReason, text: string,
/**
 * A game of the reported player's.
 */
table?: string, };

export type NewSanction = {
/**
 * Why, for the log.
 */
note: string, } & ({ "kind": "mute", hours: number, } | { "kind": "unmute" } | { "kind": "ban" } | { "kind": "unban" });

export type NewSeason = { name: string,
/**
 * Any random text. Sending it again gives the same season, with the new name.
 */
key?: string, };

export type NewTable = { game: string,
/**
 * A table of that game. The rules that it began with are played, whatever has become of their file.
 */
rulesOf?: string, opponent: Opponent,
/**
 * The creator's side. Without it, chance decides.
 */
side?: Side,
/**
 * `minutes+seconds`, byoyomi such as `10+3x30`, days a move such as `3d`, or `none`. Without it,
 * the game's default.
 */
clock?: string,
/**
 * Without it, the game is rated if it can be.
 */
rated?: boolean, fen?: string, options?: { [key in string]: string }, draft?: NewDraft,
/**
 * Any random text, made once for each form. Sending the same one again gives the same table.
 */
key?: string,
/**
 * The keys of up to 8 earlier requests from the same form, whose answers never came. A table
 * that one of them made is closed, unless another person has sat down at it.
 */
replaces?: Array<string>, };

export type NewToken = { label: string, };

/**
 * A game's own way of writing moves.
 */
export type Notation = "shogi" | "xiangqi";

/**
 * A sentence for the player, and what to draw with it.
 */
export type Note = {
/**
 * Plain text, with no markup.
 */
text: string,
/**
 * Lines of attack, from the attacker to its target.
 */
lines: Array<[string, string]>,
/**
 * Other squares that the sentence is about.
 */
squares: Array<string>, };

/**
 * A measured balance, and the tables that it is true of.
 */
export type Odds = {
/**
 * Those that are not the defaults.
 */
options: { [key in string]: string },
/**
 * The lowest and the highest price limit.
 */
priceLimits: [number, number] | null,
/**
 * It was measured between new accounts, which own few pieces.
 */
collection: boolean,
/**
 * Unset if the sides are about even.
 */
harder: Side | null,
/**
 * The tables in words, or nothing for the usual one.
 */
when: string,
/**
 * The verdict and the score, in a sentence.
 */
text: string, };

export type Offer = { kind: OfferKind, by: Side,
/**
 * The number of its event, which an answer names.
 */
seq: number, };

export type OfferKind = "draw" | "takeBack" | "rematch";

export type Opponent = { "kind": "anyone" } | { "kind": "quick" } | { "kind": "friend" } | { "kind": "named", name: string, } | { "kind": "zen", level: ZenLevel, } | { "kind": "local" };

/**
 * Something that the players may choose before a game.
 */
export type OptionInfo = {
/**
 * Its key among a game's options.
 */
key: string,
/**
 * A label for it.
 */
title: string,
/**
 * The value that it has unless another is chosen.
 */
default: string,
/**
 * The values on offer. Empty for an option that takes a list of piece letters or `none`.
 */
choices: Array<string>,
/**
 * The letters that such a list may hold.
 */
letters: Array<string>, };

/**
 * The end of a game: who won, if anyone, and by which rule.
 */
export type Outcome = {
/**
 * `None` for a draw.
 */
winner: Side | null,
/**
 * The rule that decided it.
 */
ending: Ending, };

export type PairingState = "due" | "playing" | "played" | "missed" | "forfeit" | "bye" | "annulled";

export type PasswordChange = { old: string, new: string, };

/**
 * Each key names a field of an object, or an index of a list. Its value replaces what is there,
 * unless it is an object and an object or a list is there: then it is a patch of that.
 * `$unset` names the fields that are gone. `$splice` comes before the indices, and lists in order
 * the edits of a list, each as `[index, how many to remove, ...items to insert]`.
 */
export type Patch = { $unset?: string[]; $splice?: [number, number, ...unknown[]][]; [key: string]: unknown };

/**
 * Those whom someone follows, the ones who are on first, and those whom they block.
 */
export type People = { following: Array<Followed>, blocked: Array<Player>, };

export type Phase = "open" | "playing" | "over";

/**
 * A kind of piece, and how to show it.
 */
export type PieceInfo = {
/**
 * Its letter in FEN and SAN, by which other views name it.
 */
letter: string,
/**
 * What sentences call it.
 */
name: string,
/**
 * A name in the game-icons family. Without one, the piece is a lettered disc.
 */
icon: string | null,
/**
 * What is written on it, for each side.
 */
characters: [string, string] | null,
/**
 * The game is lost with it, by checkmate or by capture.
 */
royal: boolean,
/**
 * How it moves and captures, in words.
 */
description: string,
/**
 * The class that it belongs to, such as `pawn-like` or `Admins`.
 */
group: string | null,
/**
 * What it costs in a draft.
 */
price: number | null,
/**
 * The squares that it reaches, for drawing its moves.
 */
diagram: Array<DiagramMark>,
/**
 * The extra move that a piece of this kind may hold and make once.
 */
super: SuperInfo | null,
/**
 * The letters of the pieces whose moves it can take on.
 */
copies: Array<string>, };

/**
 * What a piece's diagram does not show.
 */
export type PieceRules = {
/**
 * Which of the game's `pieces` it is about.
 */
letter: string,
/**
 * The side to draw it for.
 */
side: Side,
/**
 * A sentence for each thing that the diagram leaves out.
 */
facts: Array<string>, };

/**
 * A piece on the board.
 */
export type PieceView = {
/**
 * Where it stands.
 */
square: string,
/**
 * Its owner.
 */
side: Side,
/**
 * Which of the game's `pieces` it is.
 */
letter: string,
/**
 * Tells one piece from another throughout a game: its square in the first position, or `@`
 * and the ply of its drop. Left out while it is the same as `square`.
 */
origin?: string,
/**
 * The name that the game gives to this one piece.
 */
nickname?: string,
/**
 * Set for a piece that copies others.
 */
power?: PowerView,
/**
 * It holds its Super, unspent.
 */
hasSuper?: boolean, };

export type PlayedMove = {
/**
 * Empty for a move that the viewer may not see, whose `san` is `?`.
 */
uci: string, san: string,
/**
 * The move in the game's own notation, if it has one.
 */
native?: string,
/**
 * Its player's `ClockView.ms` afterwards.
 */
ms: number | null,
/**
 * Its side made the move before it too.
 */
again?: boolean, };

/**
 * Someone in a seat or in a list.
 */
export type Player = { name: string, kind: PlayerKind,
/**
 * Members have one. At a table, it is the rating when they sat down.
 */
rating: number | null,
/**
 * Zen has one.
 */
level?: ZenLevel, };

export type PlayerKind = "guest" | "member" | "bot" | "computer";

/**
 * A position, as the moves that lead to it.
 */
export type PositionQuery = {
/**
 * A game's id. Give this or `table`.
 */
game?: string,
/**
 * The text of a variant file, in place of `game`.
 */
source?: string, options?: { [key in string]: string },
/**
 * A table, whose rules and options then hold. So do its start and moves, unless given here.
 */
table?: string, fen?: string,
/**
 * UCI or SAN. They may go on after a draw that leaves legal moves, and `0000` is a null move.
 */
moves?: Array<string>, };

/**
 * One position of a game, with what led to it.
 */
export type PositionView = {
/**
 * Moves played so far.
 */
ply: number,
/**
 * The position as text, from which a new game can begin.
 */
fen: string,
/**
 * The side to move.
 */
turn: Side,
/**
 * Every piece on the board that the viewer may see.
 */
pieces: Array<PieceView>,
/**
 * The letters of the pieces that each side has lost, in the order of their capture.
 */
lost: [Array<string>, Array<string>],
/**
 * The letters of the pieces that each side holds for dropping.
 */
hands: [Array<string>, Array<string>],
/**
 * The squares that the viewer may not see.
 */
hidden?: Array<string>,
/**
 * The walls that moves have placed.
 */
walls?: Array<string>,
/**
 * Unset before the first move.
 */
lastMove: MoveView | null,
/**
 * The squares of royal pieces in check.
 */
checks: Array<string>,
/**
 * The squares that each side may not go back to in a duel.
 */
visited: [Array<string>, Array<string>],
/**
 * Every legal move; none once the game is over.
 */
moves: Array<MoveView>,
/**
 * For each piece of the side that waits, the squares that it might reach on its next turn.
 */
premoves: { [key in string]: Array<string> },
/**
 * The line under the board: what the last move changed and what is on offer now.
 */
notes: Array<Note>,
/**
 * What the move before the last one changed, for a player whom the reply left no time to read.
 */
recap?: Recap,
/**
 * Pairs of the mover's own pieces: to put the first on the second is to try a swap or
 * castling that is not legal now.
 */
partners?: Array<[string, string]>,
/**
 * For each piece of the side to move that has no legal move, why.
 */
stuck: { [key in string]: Note },
/**
 * Set once the game is over.
 */
outcome: Outcome | null, };

/**
 * What a copying piece becomes, from each of its states, after each kind of enemy move.
 */
export type PowerChart = {
/**
 * The copying piece.
 */
letter: string,
/**
 * The side to draw it for.
 */
side: Side,
/**
 * The chart's columns.
 */
moves: Array<ChartMove>,
/**
 * The chart's rows, the dormant state first.
 */
states: Array<ChartState>, };

/**
 * The state of a copying piece: dormant (no letter), active or locked.
 */
export type PowerView = {
/**
 * The piece that it moves as now.
 */
letter: string | null,
/**
 * It keeps this power, whatever is played.
 */
locked: boolean, };

export type Preview = {
/**
 * After the edits.
 */
text: string,
/**
 * What else the edits had to change or drop, as sentences.
 */
notes: Array<string>,
/**
 * None if the text is too far from a variant file for forms.
 */
sheet: Sheet | null,
/**
 * Why the file is refused. It then has no `guide` or `start`.
 */
error: Remark | null,
/**
 * What is allowed, but is surely a slip.
 */
warnings: Array<Remark>, guide: Guide | null, start: PositionView | null, };

/**
 * A variant file's text, and the edits to make to it first.
 */
export type PreviewRequest = { text: string, edits: Array<Edit>, };

/**
 * The price limits that a table may set.
 */
export type PriceLimit = {
/**
 * The lowest limit.
 */
least: number,
/**
 * The highest limit.
 */
most: number,
/**
 * The limit unless the table sets another.
 */
default: number, };

/**
 * The body of every 4xx and 5xx answer.
 */
export type Problem = {
/**
 * A sentence to show.
 */
error: string, code: ProblemCode, };

export type ProblemCode = "invalid" | "signIn" | "forbidden" | "notFound" | "conflict" | "tooLarge" | "rateLimited" | "unavailable";

export type Profile = { player: Player, createdAt: number, online: boolean, records: Array<Record>, strengths: Array<Strength>, zenWins: Array<ZenWin>,
/**
 * What the viewer has chosen about them.
 */
relation: Relation | null,
/**
 * The newest games, 30 at most.
 */
games: Array<TableSummary>, };

export type Publication = {
/**
 * False takes it out of the gallery again.
 */
public: boolean, };

export type PuzzleAnswer = { verdict: PuzzleVerdict,
/**
 * After the move and each reply, or after each move that was left of the solution.
 */
positions: Array<PositionView>,
/**
 * Where the next move comes from: a square, or a piece in hand.
 */
hint: string | null,
/**
 * Once it is over.
 */
themes: Array<PuzzleTheme>, difficulty: number | null, standing: PuzzleStanding, result: PuzzleResult | null, };

export type PuzzleCard = { id: string, turn: Side, pieces: Array<PieceView>, walls: Array<string>,
/**
 * They have played it to its end.
 */
done: boolean, origin: PuzzleOrigin | null, };

/**
 * Where a win was missed.
 */
export type PuzzleOrigin = { table: string,
/**
 * How many moves came before it.
 */
ply: number,
/**
 * The SAN of the move that was made.
 */
played: string,
/**
 * The table's date.
 */
date: number, };

/**
 * How the first try at a puzzle went. No later one counts.
 */
export type PuzzleOutcome = "solved" | "failed" | "helped";

/**
 * One game's puzzles, as one solver stands with them.
 */
export type PuzzleOverview = { count: number, mining: Mining, standing: PuzzleStanding, daily: PuzzleCard | null, themes: Array<ThemeProgress>,
/**
 * Those that are still to be solved first, and then the newest.
 */
missedWins: Array<PuzzleCard>,
/**
 * The latest first.
 */
recent: Array<PuzzleResult>, };

export type PuzzleResult = { id: string, outcome: PuzzleOutcome,
/**
 * What it did to their level.
 */
change: number, };

export type PuzzleStanding = {
/**
 * On the scale of a puzzle's difficulty.
 */
level: number, tried: number,
/**
 * At the first try, with no help.
 */
solved: number,
/**
 * The days in a row, up to today or yesterday, whose puzzle they have finished.
 */
streak: number, };

export type PuzzleStep = { "t": "move", uci: string, } | { "t": "hint" } | { "t": "solution" };

export type PuzzleTheme = { key: string, title: string, about: string, };

export type PuzzleTry = {
/**
 * The moves of the solution so far, with their replies.
 */
moves: Array<string>, step: PuzzleStep, };

export type PuzzleVerdict = "right" | "wrong" | "solved" | "hinted" | "shown";

/**
 * A puzzle to solve.
 */
export type PuzzleView = { id: string, options: { [key in string]: string }, position: PositionView,
/**
 * It is today's.
 */
daily: boolean, origin: PuzzleOrigin | null,
/**
 * The theme that was asked for.
 */
theme: PuzzleTheme | null, standing: PuzzleStanding,
/**
 * Set if they have tried it before.
 */
result: PuzzleResult | null, };

export type QuotedLine = { by: string, text: string, };

export type Reason = "board" | "resignation" | "time" | "abandonment" | "agreement" | "calledOff" | "declined";

/**
 * An earlier move, and its news.
 */
export type Recap = {
/**
 * The move that it is about.
 */
san: string,
/**
 * What that move changed.
 */
text: string, };

/**
 * A player's results in one game, against people and against Zen.
 */
export type Record = { game: string, wins: number, draws: number, losses: number, };

export type RecordedMove = {
/**
 * The index of the move that it follows. None for a first move.
 */
parent?: number, uci: string, san: string,
/**
 * The move in the game's own notation, if it has one.
 */
native?: string,
/**
 * Its side made the move before it too.
 */
again?: boolean,
/**
 * The comment before the variation that it begins.
 */
intro?: string, comment?: string, nags?: Array<number>,
/**
 * What its player's clock showed afterwards.
 */
ms?: number, };

/**
 * A kind of piece that an area takes.
 */
export type Recruit = {
/**
 * Its letter, in upper case.
 */
letter: string,
/**
 * What each one takes of the price limit, in an area that is priced.
 */
price: number,
/**
 * It is in the player's collection.
 */
owned: boolean,
/**
 * How often it has been picked, where that is limited.
 */
picked: Tally | null, };

export type Relation = "follow" | "block";

/**
 * A sentence about a place in a file, counted from 1.
 */
export type Remark = { line: number, column: number, text: string, };

export type Report = { id: number, by: string, subject: string, reason: ReportReason, text: string, table: string | null, closed: boolean, createdAt: number, };

export type ReportClosing = { note: string, };

export type ReportReason = "abuse" | "cheating" | "unsporting" | "name" | "other";

/**
 * A report with its evidence.
 */
export type ReportView = { report: Report, table: TableSummary | null,
/**
 * Only if whoever reported played that game: nobody else can show its chat to a moderator.
 */
chat: Array<QuotedLine> | null, };

export type ReviewedMove = {
/**
 * How many moves came before it.
 */
ply: number, before: Evaluation, after: Evaluation,
/**
 * The expected points that it gave away.
 */
loss: number, fault: Fault | null,
/**
 * It changed who has the upper hand.
 */
turningPoint: boolean,
/**
 * For a fault, the best play in its place.
 */
better: Array<LineMove>,
/**
 * The id of the puzzle that it has become for its player, who asked for the review.
 */
missedWin?: string, };

export type SavedArmy = { name: string, side: Side, army: { [key in string]: string },
/**
 * What it spends of a price limit, if its side has one.
 */
price: number | null,
/**
 * Why it cannot be played on the terms that were asked about.
 */
unfit: string | null, };

export type SeasonStanding = {
/**
 * From 1. Those on equal points share one.
 */
place: number, player: Player, points: number, wins: number, draws: number, losses: number,
/**
 * Their points in each of the season's events, or nothing where they have no result.
 */
byEvent: Array<number | null>, };

export type SeasonSummary = { code: string, name: string, };

export type SeasonView = { code: string, name: string, host: string, hosting: boolean,
/**
 * The earliest first.
 */
events: Array<ArenaSummary>,
/**
 * Best first.
 */
standings: Array<SeasonStanding>, };

/**
 * A pointer to a related game.
 */
export type SeeAlso = {
/**
 * An id, which may be of a game that is not installed.
 */
game: string,
/**
 * What that game has to do with this one.
 */
text: string, };

export type Session = { me: Player,
/**
 * What links for other people begin with. Without it, they use the page's own origin.
 */
address: string | null, };

export type Settings = { game: string,
/**
 * Set for a game from the workshop, which no list of games names.
 */
title?: string, kind: TableKind,
/**
 * `minutes+seconds`, byoyomi such as `10+3x30`, days a move such as `3d`, or `none`.
 */
clock: string, rated: boolean,
/**
 * The start, when it is not the game's own. One that is drawn by lot is the game's own.
 */
fen: string | null,
/**
 * The options that differ from the game's defaults.
 */
options: { [key in string]: string },
/**
 * The code of the arena that it is part of.
 */
arena: string | null,
/**
 * Set if armies are chosen before the game.
 */
draft?: DraftSettings, };

/**
 * How a side's pieces are drawn.
 */
export type Shade = "light" | "dark";

/**
 * What forms show of a file, with all that it inherits.
 */
export type Sheet = {
/**
 * The game's name as players see it.
 */
title: string,
/**
 * One line that makes someone want to play.
 */
hook: string,
/**
 * The board's width.
 */
files: number,
/**
 * The board's height.
 */
ranks: number,
/**
 * What White and Black are called, and how they are drawn.
 */
sides: [SideInfo, SideInfo],
/**
 * The pieces of the first position.
 */
start: Array<PieceView>,
/**
 * Each kind of piece that the file defines or inherits.
 */
pieces: Array<SheetPiece>,
/**
 * The rules that are on.
 */
switches: Array<Switch>,
/**
 * `draw`, `loss` or `win`, for the side that has no move.
 */
stalemate: string,
/**
 * How many checks win.
 */
checks: number | null,
/**
 * The squares that no piece can enter.
 */
walls: Array<string>,
/**
 * How many times loading the file compiles its rules.
 */
compilations: number, };

/**
 * What forms show of one kind of piece.
 */
export type SheetPiece = {
/**
 * The key under `[pieces]` by which edits name it.
 */
letter: string,
/**
 * What sentences call it.
 */
name: string,
/**
 * A name in the game-icons family.
 */
icon: string | null,
/**
 * In Betza notation.
 */
moves: string,
/**
 * The squares that `moves` reaches.
 */
diagram: Array<DiagramMark>,
/**
 * False if it has moves that [`Edit::Draw`] would lose, such as hops.
 */
drawable: boolean,
/**
 * `checkmate` or `capture`.
 */
royal: string | null,
/**
 * It counts as a pawn, in notation and in rules about pawns.
 */
pawn: boolean,
/**
 * It has squares from which it may step twice.
 */
doubleStep: boolean,
/**
 * The letters of the pieces that it may become.
 */
promotesTo: Array<string>,
/**
 * It wins the game by reaching the goal.
 */
winsOnGoal: boolean, };

/**
 * A `MoveView` as `uci`, `san`, `from`, `to`, `kind`, `capture` and `promotion`. A plain move that
 * neither captures nor promotes has only the first four. One with `native`, `walls` or `warning`
 * has those three too.
 */
export type ShortMove = [string, string, string, string] | [string, string, string, string, MoveMark, boolean, string | null] | [string, string, string, string, MoveMark, boolean, string | null, string | null, Array<string>, string | null];

/**
 * A player. `White` is upper case in a FEN, whatever its game calls it and however it is drawn.
 */
export type Side = "white" | "black";

/**
 * How a game presents White or Black.
 */
export type SideInfo = {
/**
 * As it stands inside a sentence: `White`, `the Horde`, `Bold`.
 */
name: string,
/**
 * Whether its pieces are light or dark.
 */
shade: Shade, };

/**
 * From the server on the site's socket. A list is sent on connecting and whenever it changes.
 */
export type SiteMessage = { "t": "lobby" } & Lobby | { "t": "mine" } & Mine | { "t": "arena" } & ArenaView | { "t": "arenaChange", patch: Patch, } | { "t": "signedOut" } | { "t": "beat" };

/**
 * A square that can be drafted. In its letters, the empty text is an empty square.
 */
export type Slot = {
/**
 * Its name, such as `d8`.
 */
square: string,
/**
 * The piece that is on it now.
 */
letter: string,
/**
 * The piece that it holds unless the player picks another.
 */
default: string,
/**
 * Its piece is not the player's own.
 */
lent: boolean,
/**
 * What may be put here while the other squares stay as they are.
 */
choices: Array<string>, };

/**
 * Where a live board begins: after `moves`, in UCI, from `fen`.
 */
export type Staging = {
/**
 * The options that it is played under.
 */
options: { [key in string]: string },
/**
 * The position before `moves`.
 */
fen: string,
/**
 * Played before the reader takes over.
 */
moves: Array<string>,
/**
 * What the reader first sees.
 */
position: PositionView, };

export type Standing = {
/**
 * From 1. Those who are level share one.
 */
place: number, player: Player,
/**
 * Two for a win, one for a draw. A bye is a win.
 */
points: number,
/**
 * Buchholz in a Swiss, Sonneborn–Berger in a round robin, and 0 in an arena.
 */
tieBreak: number, wins: number, draws: number, losses: number,
/**
 * They have asked not to be paired, or have missed a first move.
 */
paused: boolean,
/**
 * It gets no more games: the account is gone, or was a guest's that has joined another line's.
 */
closed: boolean,
/**
 * The table at which they are playing.
 */
table: string | null,
/**
 * A game of theirs is paired, and has yet to begin.
 */
due: boolean,
/**
 * They have this round's bye.
 */
bye: boolean, };

/**
 * A player's Glicko-2 rating in one game. A newcomer's is 1500.
 */
export type Strength = { game: string, strength: number, deviation: number,
/**
 * It rests on too few games, or on games too long ago.
 */
provisional: boolean, games: number, };

/**
 * A strength as a game has left it.
 */
export type StrengthChange = { strength: number, change: number, provisional: boolean, };

export type StrengthPoint = { strength: number,
/**
 * A date.
 */
at: number, };

/**
 * A click on a piece's diagram. It adds that way of going, or takes it away if it is there.
 */
export type Stroke = {
/**
 * Files to its owner's right.
 */
right: number,
/**
 * Ranks away from its owner.
 */
forward: number,
/**
 * It goes on along the same line until it is blocked.
 */
slides: boolean,
/**
 * It may go there when the square is empty.
 */
moves: boolean,
/**
 * It may capture there.
 */
captures: boolean,
/**
 * Which other squares the click stands for.
 */
symmetry: Symmetry, };

/**
 * An extra move that a piece may hold, and make once.
 */
export type SuperInfo = {
/**
 * What sentences call it.
 */
name: string,
/**
 * The move, in words.
 */
description: string,
/**
 * The squares that it reaches.
 */
diagram: Array<DiagramMark>, };

/**
 * One side's Supers, and where more may go.
 */
export type SupersView = {
/**
 * Whose Supers they are.
 */
side: Side,
/**
 * The squares of the pieces that hold one.
 */
given: Array<string>,
/**
 * The squares of the pieces whose Supers the player owns.
 */
holders: Array<string>,
/**
 * Those of them that may be given one now.
 */
open: Array<string>,
/**
 * The limits on them, in words.
 */
rule: string,
/**
 * The ways to share them out. Those given must fit one.
 */
mixes: Array<Mix>, };

/**
 * A rule that is on or off.
 */
export type Switch = "castling" | "enPassant" | "captureAll" | "repetition" | "noProgress" | "mustCapture";

/**
 * The squares that one click on a diagram stands for.
 */
export type Symmetry = "every" | "leftAndRight" | "single";

/**
 * What has changed at a table since the socket's last state or change.
 */
export type TableChange = {
/**
 * The `seq` of the view that it applies to.
 */
after: number,
/**
 * Of the `TableView`.
 */
table: Patch,
/**
 * Of the `PositionView`. It also empties `moves`, `premoves`, `partners` and `stuck`.
 */
position?: Patch,
/**
 * The new position's `moves`, for the player to move.
 */
moves?: Array<ShortMove>,
/**
 * Its `partners`, for the same player, if it has any.
 */
partners?: Array<[string, string]>,
/**
 * Its `premoves`, for the player who waits.
 */
premoves?: { [key in string]: Array<string> }, };

export type TableKind = "lobby" | "friend" | "challenge" | "arena" | "zen" | "local";

/**
 * From the server on a table's socket.
 */
export type TableMessage = { "t": "state" } & TableState | { "t": "change" } & TableChange | { "t": "refused",
/**
 * For an illegal move, the reason with what to draw.
 */
note: Note | null,
/**
 * The server cannot save games, and the clocks stand still until the next state.
 */
halted: boolean,
/**
 * A sentence to show.
 */
error: string, code: ProblemCode, } | { "t": "beat" };

export type TableResult = { winner: Side | null, reason: Reason,
/**
 * The rule that ended it, when the reason is `board`.
 */
ending: Ending | null,
/**
 * A sentence that says who won and why.
 */
text: string,
/**
 * Set for a rated game.
 */
ratingChange: [number, number] | null,
/**
 * The ratings after that change. Games stored by earlier releases have none.
 */
ratings?: [number, number],
/**
 * What each side has earned at a collection table.
 */
pawnpoints?: [number, number],
/**
 * The players' strengths in this game, after a rated one.
 */
strengths?: [StrengthChange, StrengthChange],
/**
 * A moderator has taken the result back, and the game reads as called off.
 */
annulled?: boolean, };

/**
 * A table with its present position.
 */
export type TableState = { table: TableView, position: PositionView,
/**
 * In a socket's first state, and again if the table's options change.
 */
info?: GameInfo, };

/**
 * A table in a list.
 */
export type TableSummary = { id: string, settings: Settings, phase: Phase, players: [Player | null, Player | null],
/**
 * The name of the person who is challenged.
 */
invited: string | null,
/**
 * The side to move, while the game is on.
 */
turn: Side | null,
/**
 * The turns that have been played, by both sides.
 */
ply: number,
/**
 * Those that wait for an answer.
 */
offers: Array<Offer>, result: TableResult | null,
/**
 * In one's own list, the date by which the next move of a game over days is due.
 */
dueAt?: number, createdAt: number, };

/**
 * A table as one viewer may see it.
 */
export type TableView = { id: string,
/**
 * The number of the table's last event.
 */
seq: number,
/**
 * The number of the last event that changed the position. Moves and offers name it.
 */
step: number, settings: Settings, phase: Phase, players: [Player | null, Player | null], invited: string | null,
/**
 * The viewer's seats: none for a spectator, both at one screen.
 */
you: Array<Side>, startFen: string, moves: Array<PlayedMove>, clock: ClockView | null,
/**
 * Set while the table is `playing` but its armies or Supers are still being chosen.
 */
draft?: DraftView, offers: Array<Offer>,
/**
 * The last offer that was turned down, by an answer or a move, until its maker moves.
 */
declined?: Offer,
/**
 * What the viewer may do now, beside moving and answering offers.
 */
can: Array<Action>, connected: [boolean, boolean], result: TableResult | null,
/**
 * The table of the rematch, once it is agreed.
 */
rematch: string | null,
/**
 * Only for two people who play each other.
 */
chat: Chat | null, createdAt: number, };

export type TakeDown = {
/**
 * The reason, for its owner and for the log.
 */
note: string, };

/**
 * How much of an allowance is taken.
 */
export type Tally = {
/**
 * The part that is taken. In an army that is only tried, it may be above `most`.
 */
used: number,
/**
 * The whole allowance.
 */
most: number, };

/**
 * One step of a lesson, which the player solves on a board.
 */
export type Task = {
/**
 * A heading for it.
 */
title: string,
/**
 * What the player is asked to do.
 */
text: string,
/**
 * Where its board begins.
 */
staging: Staging,
/**
 * Each line that solves it: the player's moves, with the replies between them.
 */
solutions: Array<Array<MoveView>>,
/**
 * Shown once it is solved.
 */
moral: string, };

export type ThemeProgress = { count: number, done: number, key: string, title: string, about: string, };

/**
 * What a piece's character is written on.
 */
export type Token = "disc" | "wedge";

export type TokenInfo = { id: string, label: string, createdAt: number,
/**
 * Only in the answer that makes the token.
 */
secret: string | null, };

/**
 * A section of a rules page.
 */
export type Topic = {
/**
 * Its heading.
 */
title: string,
/**
 * Its paragraphs.
 */
text: Array<string>, };

/**
 * An army, looked at away from any table.
 */
export type TriedArmy = {
/**
 * The army as it was asked for, even if it breaks a limit.
 */
view: ArmyView,
/**
 * As they are against the enemy's default army.
 */
extras: Array<ExtraView>,
/**
 * Why the draft would not take it.
 */
unfit: string | null, };

/**
 * A piece, or its Super.
 */
export type Unlock = {
/**
 * The piece's letter, in upper case.
 */
letter: string,
/**
 * It is the piece's Super, and not the piece.
 */
super: boolean, };

/**
 * What a move places on a square, such as a duck.
 */
export type WallInfo = {
/**
 * What sentences call it.
 */
name: string,
/**
 * A name in the game-icons family.
 */
icon: string | null, };

/**
 * Something in the armoury.
 */
export type Ware = {
/**
 * What would be unlocked.
 */
item: Unlock,
/**
 * In pawnpoints.
 */
cost: number,
/**
 * The player has it already.
 */
owned: boolean,
/**
 * It is not owned, and pawnpoints are all that it needs.
 */
offered: boolean, };

export type ZenLevel = "calm" | "casual" | "steady" | "keen" | "sharp" | "strong" | "expert" | "master";

/**
 * The highest level that a player has beaten in one game, from its own start and with no take-back.
 */
export type ZenWin = { game: string, level: ZenLevel, table: string, };
