// The shapes of the API's documents (docs/api.md), as far as the page reads them.

/**
 * @typedef {"black" | "white"} Colour
 * @typedef {Colour | "draw" | "ongoing"} Outcome
 * @typedef {import("./rules.js").Place} Place
 * @typedef {{row: number, column: number}} Cell
 * @typedef {{count: string, outcome: Outcome, stones: number} & Cell} CountRow Has what was broken down by.
 * @typedef {{column: Place, score: number, outcome: Outcome, moves_to_end: number}} ColumnValue
 *
 * @typedef {object} ReviewedMove
 * @property {number} move
 * @property {Colour} player
 * @property {Place} column
 * @property {number} score_before
 * @property {number} score_after
 * @property {"best" | "good" | "blunder"} verdict
 * @property {Place[]} best_columns
 *
 * @typedef {{reasons: string[], line: Place[], missed_line: Place[], explanation: string, cells: Cell[]}} Reasons
 * @typedef {ColumnValue & Reasons} ExplainedMove
 * @typedef {Cell & {player: Colour, playable: boolean, explanation: string}} ExplainedThreat
 *
 * @typedef {object} ReadPosition
 * @property {string} board
 * @property {"yes" | "no"} [legal] A line of a batch that cannot be read has none.
 * @property {string | null} game
 * @property {string | null} reason
 * @property {Reason | string | null} cause
 * @property {boolean} moves_given
 * @property {number} connect
 * @property {boolean} connect_stated
 * @property {boolean} gravity
 *
 * @typedef {{code: string, values: (string | Reason)[]}} Reason
 * @typedef {{message: string, reason?: Reason | string, parameter?: string}} Remark
 * @typedef {Remark & {code: string, command_line?: string}} Failure
 * @typedef {{stage: string, reason?: Reason | string, done: string, total: string, elapsed_ms: number}} Progress
 *
 * @typedef {object} Answers
 * @property {{position: string}} board
 * @property {{rows: (CountRow & {fraction: string, decimal: string})[]}} count The last two are for `random-play`.
 * @property {{rows: {board: string, game: string}[]}} sample
 * @property {{distance: number | "none", moves?: {from: Cell, to: Cell}[]}} shortest
 * @property {{rows: {distance: number | "none", boards: string}[], hardest: string[], hardest_classes: string}} survey
 * @property {{uniform: boolean, rows: {board: string, moves: string}[]}} puzzles `moves` is for `win-in`.
 * @property {{columns: ColumnValue[]}} solve With `analyze`.
 * @property {{rows: ExplainedMove[], threats: ExplainedThreat[], partial?: true}} explain
 * @property {{rows: {column: Place, proven: boolean}[]}} move
 * @property {{rows: (ReviewedMove | {move: number, verdict: "unknown"})[]}} review
 * @property {{rows: ReadPosition[]}} legal
 */

export {};
