/**
 * @typedef {import("../lib/api.js").Cell} Cell
 * @typedef {import("../lib/api.js").ReviewedMove} ReviewedMove
 * @typedef {import("../lib/rules.js").Size} Size
 * @typedef {import("../lib/rules.js").Place} Place
 * @typedef {"you" | "computer" | "black" | "white"} Player
 */

/** @param {Size} size */
const sized = ({ width, height }) => `${width}×${height}`;

/** @param {Place} place */
const named = (place) => (typeof place === "number" ? `column ${place}` : place);

/** A long list would not fit above the board. @param {Place[]} places */
const either = (places) =>
  places.slice(0, 3).join(" or ") + (places.length > 3 ? ` or ${places.length - 3} more` : "");

/** @param {number} score */
const resultOf = (score) => ["a loss", "a draw", "a win"][Math.sign(score) + 1];

/** @param {number | string} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${String(count) === "1" ? "" : "s"}`;

export const en = {
  views: "Views",
  switchTheme: "Switch between light and dark",
  dismiss: "Dismiss",
  list: (/** @type {string[]} */ items) => items.join(", "),
  sentences: (/** @type {string[]} */ ...all) => all.join(" "),
  sentence: (/** @type {string} */ words) =>
    `${words.charAt(0).toUpperCase()}${words.slice(1).replace(/\.$/, "")}.`,
  problems: "Contest problems: ",
  slide4: "Slide4",
  noRoom: (/** @type {number} */ connect, /** @type {Size} */ size) =>
    `No line of ${connect} fits on ${sized(size)}. Lower “In a row”.`,
  settings: "Settings",
  presets: "Presets",
  width: "Columns",
  height: "Rows",
  connect: "In a row",
  gravity: "Gravity",
  gravities: { on: "On", off: "Off" },
  ticTacToe: "Tic-tac-toe",
  tooLarge: (/** @type {Size} */ size) => `${sized(size)} is too large here.`,
  fieldRange: (/** @type {string} */ label, /** @type {number} */ least, /** @type {number} */ most) =>
    `“${label}” takes a number from ${least} to ${most}.`,
  keep: (/** @type {string} */ values) => `Back to ${values}`,
  keepShape: (/** @type {Size} */ size) => `Back to ${sized(size)}`,
  black: "Black",
  white: "White",
  empty: "Empty",
  undo: "Undo",
  takeBack: "Take back",
  newPuzzle: "New puzzle",
  makingPuzzle: "A new puzzle",
  load: "Load",
  reading: "The pasted text",
  moveOf: (/** @type {number} */ move, /** @type {number} */ moves) => `Move ${move} of ${moves}`,
  outcomes: { black: "Black wins", white: "White wins", draw: "Draw", ongoing: "Ongoing" },
  cell: (/** @type {Cell} */ { row, column }) => `row ${row}, column ${column}`,
  boardRow: (/** @type {number} */ row, /** @type {string[]} */ stones) =>
    `Row ${row}: ${stones.join(", ")}.`,
  onLine: "on the line",
  toMove: (/** @type {string} */ colour) => `${colour} to move`,

  command: { label: "The same answer from the command line", copy: "Copy", copied: "Copied" },

  address: {
    leftOut: "Left out of the address:",
    unknown: "This view has no such setting.",
    repeated: "It is given more than once.",
    integer: (/** @type {number} */ least, /** @type {number} */ most) =>
      `It must be a whole number from ${least} to ${most}.`,
    word: (/** @type {readonly string[]} */ words) => `It must be one of ${words.join(", ")}.`,
    size: "It must be a size such as 7x6.",
    cell: "It must be a row and a column of this board, and with first=each then a first column.",
    position:
      "It must be equal rows of B, W and O, joined by /, that make a square or the size in board=. Was the address cut short?",
    slides: "It must be legal slides on this board, such as 5-1,4-0.",
    game: (/** @type {import("../lib/rules.js").Rules} */ rules) =>
      `It must be the ${rules.gravity ? "columns" : "cells"} of a legal game on ${sized(rules)}, such as ${rules.gravity ? "4453" : "b2,a1"}, with none after its end.`,
  },

  paste: {
    how: "How to read it",
    /** @type {Record<import("../parts/paste.js").ControlName, {label: string, options?: Record<string, string>, example?: string}>} */
    controls: {
      base: { label: "Columns count from", options: { zero: "0", one: "1" } },
      order: { label: "Row that comes first", options: { top: "Top row", bottom: "Bottom row" } },
      scores: { label: "After the moves", options: { no: "No scores", yes: "Scores" } },
      gravity: { label: "The game has", options: { on: "Gravity", off: "No gravity" } },
      batch: { label: "The text holds", options: { one: "One position", several: "One a line" } },
      empty: { label: "Empty cell", example: "." },
      "first-player": { label: "First player", example: "X" },
      column: { label: "Column of the table", example: "moves" },
      board: { label: "Board size", example: "7x6" },
      connect: { label: "In a row", example: "4" },
    },
    /** What a message says in place of each flag of the command line. @type {Record<string, string>} */
    flags: {
      "zero-based": "Columns count from 0",
      "one-based": "Columns count from 1",
      "bottom-row-first": "Bottom row",
      scores: "After the moves",
      "scores-no": "No scores",
      "scores-yes": "Scores",
      "no-gravity": "No gravity",
      batch: "One a line",
      empty: "Empty cell",
      "first-player": "First player",
      column: "Column of the table",
      board: "Board size",
      connect: "In a row",
    },
  },

  work: {
    noRoom: "Its table fits neither in the memory nor on the disk that is allowed here.",
    title: "Work in progress",
    noEnd: "no end in sight: it may take hours",
    resume: "Resume",
    runInstead: "On the command line, the limits on memory and time are yours to set:",
    seconds: (/** @type {number} */ seconds) => `${seconds} s`,
    cancel: "Cancel",
    cancelled: "Cancelled.",
    retry: "Try again",
    failed: "That could not be answered.",
    /** @type {Record<string, string>} */
    failures: {
      bad_input: "That could not be read.",
      too_large: "That is too long to send.",
      size_limit: "That is too large.",
      memory_limit: "That needs more memory than is allowed here.",
      time_limit: "That takes longer than is allowed here.",
      busy: "Too much is being worked out at once.",
      stopped: "The server is closing.",
      offline: "The server does not answer. Is “inarow serve” still running?",
      not_loaded: "The program could not be loaded. It needs the network once, and a recent browser.",
    },
  },

  count: {
    tab: "Count",
    title: "Where games end",
    lede: "Black starts, the colours take turns, and the first line wins. Every final board is counted, exactly.",
    connect3: "Connect3",
    connect4: "Connect Four",
    firstColumn: "First column",
    each: "Each",
    any: "Any",
    winner: "Winner",
    heatTitle: "Wins by last cell",
    heatNote: (/** @type {string} */ winner) =>
      `Final boards that ${winner} wins with a last stone in each cell. A board may count in several cells.`,
    mapTitle: (/** @type {number | undefined} */ column) =>
      column ? `Black starts in column ${column}` : "Black starts anywhere",
    cellCount: (/** @type {string} */ cell, /** @type {string} */ count) =>
      `${cell}: ${counted(count, "board")}`,
    limit: (/** @type {number} */ side) => `A side has at most ${side} cells.`,
    chartTitle: "Positions by stones",
    total: (/** @type {string} */ total, /** @type {number | undefined} */ column) =>
      `position${total === "1" ? "" : "s"} ${column ? `after a first stone in column ${column}` : "in all"}`,
    positions: "Positions",
    byOutcome: "By outcome",
    stones: "Stones",
    withStones: (/** @type {number} */ stones, /** @type {string} */ total) =>
      `${counted(stones, "stone")}: ${counted(total, "position")}`,
    table: "The exact numbers",
    gamesTitle: "Games and odds",
    gamesNote:
      "A game is a sequence of moves to the end, from any first move. In random play, each legal move is as likely as any other.",
    countGames: "Work them out",
    outcome: "Outcome",
    games: "Games",
    odds: "Random play",
    allGames: "All",
    samplesTitle: "Final boards",
    pickCell: "Pick a cell to see boards that end there, and a game that reaches each.",
    samplesNote: (/** @type {string} */ count, /** @type {string} */ cell) =>
      `Drawn uniformly from the ${counted(count, "board")} ending in ${cell}.`,
    allBoards: (/** @type {string} */ count, /** @type {string} */ cell) =>
      `${count === "1" ? "The only board" : `All ${count} boards`} ending in ${cell}.`,
    awaitingCount: (/** @type {string} */ cell) =>
      `The boards ending in ${cell} follow once their map is counted.`,
    noBoards: (/** @type {string} */ cell) => `No such game ends in ${cell}.`,
    drawAgain: "Draw again",
    replayBoard: (/** @type {number} */ number) => `Replay board ${number}.`,
    replay: "Replay",
    pause: "Pause",
    move: "Move",
  },

  slide: {
    tab: "Slide",
    title: "The fewest slides to a line",
    lede: "Slide a stone into an empty cell. The colours take turns, and a line of either one ends the puzzle.",
    boardTitle: "The puzzle",
    mode: "Mode",
    play: "Play",
    paint: "Paint",
    brush: "Paint with",
    made: "Moves made",
    needed: "Still needed",
    eitherStarts: "Either colour may start",
    hasLine: "This board already has a line.",
    noSolution: (/** @type {number} */ connect) => `No line of ${connect} can be reached from here.`,
    fewStones: (/** @type {number} */ connect) => `Neither colour has ${connect} stones.`,
    limit: (/** @type {number} */ cells, /** @type {number} */ side) =>
      `A board has at most ${cells} cells, and a side ${side}.`,
    searching: "The shortest solution",
    clear: "Clear",
    solved: (/** @type {number} */ moves) => `A line in ${counted(moves, "move")}.`,
    perfect: "That is the fewest possible.",
    fewest: (/** @type {number} */ moves) => `It can be done in ${moves}.`,
    cannotMove: "That stone cannot move now.",
    chooseTarget: "Now choose an empty cell beside it.",
    hintMove: (/** @type {string} */ from, /** @type {string} */ to) => `Slide ${from} to ${to}.`,
    hint: "Hint",
    watch: "Watch",
    stop: "Stop",
    restart: "Restart",
    keys: "Tap or drag a stone. Keys: arrows and Enter, Shift+arrow to slide, U to take back, H for a hint.",
    paintKeys: "Tap or drag over cells. Keys: arrows and Enter.",
    sourceTitle: "Another board",
    distance: "Distance",
    blackStones: "Black",
    whiteStones: "White",
    wantedDistance: "Moves wanted",
    /**
     * @param {Size} size @param {{black: number, white: number, distance: number}} wanted
     * @param {boolean} other Whether the board on show is one. @param {boolean} certain
     */
    noPuzzle: (size, { black, white, distance }, other, certain) =>
      `${certain ? "There is" : "The search found"} no ${other ? "other " : ""}${sized(size)} board with ${black} black and ${white} white that takes ${counted(distance, "move")}.`,
    paste: "Or paste a board: B, W, and O for empty",
    familyTitle: "The family",
    familyNote: (/** @type {string} */ boards, /** @type {number} */ black, /** @type {number} */ white) =>
      `${counted(boards, "board")} of this size, with ${black} black and ${white} white.`,
    solveFamily: "Solve them all",
    boards: "Boards",
    none: "None",
    thisBoard: "this board",
    hardest: (/** @type {number} */ shown, /** @type {string} */ classes) =>
      `The hardest, up to symmetry (${shown} of ${classes})`,
    playBoard: "Play this board.",
  },

  play: {
    tab: "Play",
    title: "Play a game",
    lede: "Take on an opponent of any strength, up to perfect play.",
    limit: (/** @type {number} */ bits) => `Columns × (rows + 1) may be at most ${bits}.`,
    cellLimit: (/** @type {number} */ cells) => `Without gravity, a board has at most ${cells} cells.`,
    level: "Level",
    levels: { beginner: "Beginner", easy: "Easy", medium: "Medium", hard: "Hard", perfect: "Perfect" },
    computer: "Computer plays",
    nobody: "Nobody",
    values: "Move values",
    on: "Show",
    off: "Hide",
    boardTitle: "The board",
    columns: "Columns",
    column: (/** @type {number} */ column) => `Column ${column}`,
    words: { win: "Win", draw: "Draw", loss: "Loss" },
    within: (/** @type {number} */ moves) => `in ${moves}`,
    best: "best",
    full: "full",
    legend:
      "Each column shows how the game ends for the side to move if nobody errs again, and how many moves the winner needs. The best are outlined.",
    cellLegend:
      "Each empty cell shows how the game ends for the side to move if nobody errs again, and how many moves the winner needs. The best are outlined. Keys: arrows and Enter.",
    back: "Step back",
    forward: "Step forward",
    start: "To the start",
    end: "To the end",
    newGame: "New game",

    toMove: {
      you: "Your move",
      computer: "Computer to move",
      black: "Black to move",
      white: "White to move",
    },
    wins: { you: "You win!", computer: "The computer wins", black: "Black wins", white: "White wins" },
    draw: "A draw",
    thinking: "The computer is thinking…",
    choosing: "The computer’s move",
    playOn: "Play on",
    dropped: (/** @type {string} */ colour, /** @type {Place} */ place) =>
      `${colour} played ${named(place)}.`,
    length: (/** @type {number} */ moves) => `The game took ${counted(moves, "move")}.`,
    /** @param {Player} winner @param {number} moves */
    forecast(winner, moves) {
      const wins = {
        you: "you win",
        computer: "the computer wins",
        black: "Black wins",
        white: "White wins",
      };
      return `With perfect play ${wins[winner]} in ${counted(moves, "move")}.`;
    },
    drawn: "With perfect play it is a draw.",
    outOfReach: "Exact values are out of reach here. They may take years.",
    insist: "Try anyway",
    notProven: (/** @type {Place} */ place) =>
      `Perfect play is out of reach here, so ${named(place)} is not proven.`,
    unproven: "not proven",
    unprovenNote: "A move marked ~ is the best that the computer found, and is not proven.",

    gameTitle: "The game",
    moves: "Moves",
    noMoves: "No moves yet.",
    moveName: (/** @type {number} */ move, /** @type {string} */ colour, /** @type {Place} */ place) =>
      `Move ${move}: ${colour}, ${named(place)}`,
    review: "Review",
    reviewing: "The review",
    verdicts: { best: "best", good: "keeps the result", blunder: "a blunder" },
    marks: "A move marked ? changed the result. One marked · kept it, but was not the best.",
    fortunes: "Who wins with perfect play after each move: Black above the line, White below",
    /** @param {ReviewedMove} move @param {string} colour */
    judged({ move, column, verdict, best_columns }, colour) {
      const name = `Move ${move}, ${colour}’s ${named(column)},`;
      if (verdict === "best") return `${name} was best.`;
      return `${name} ${verdict === "good" ? "kept the result" : "was a blunder"}. Best: ${either(best_columns)}.`;
    },
    /** @param {ReviewedMove} move @param {string} colour */
    turningPoint: ({ move, column, score_before, score_after, best_columns }, colour) =>
      `The turning point was move ${move}: ${colour}’s ${named(column)} turned ${resultOf(score_before)} into ${resultOf(score_after)}. Best was ${either(best_columns)}.`,
    noBlunder: "No move changed the result.",
    noLateBlunder: "None of the moves that were solved changed the result.",
    unknownMoves: (/** @type {number} */ last) =>
      `The moves up to number ${last} were not solved in the time.`,
    tryFor: (/** @type {number} */ seconds) => `Try for ${seconds} s`,
    noHistory: (/** @type {number} */ stones) =>
      `A board does not tell the order of its moves, so the game starts from its ${counted(stones, "stone")}.`,
    showTurning: "Show it",

    sourceTitle: "A puzzle, or a game of your own",
    winIn: "Win in",
    puzzleGoal: (/** @type {number} */ moves) => `Puzzle: win in ${counted(moves, "move")}.`,
    puzzleSolved: "Puzzle solved.",
    puzzleMissed: "That let the puzzle’s win go. Take it back and try again.",
    noPuzzle: (/** @type {number} */ stones, /** @type {Size} */ size) =>
      `The search found no new win in ${stones} on ${sized(size)}.`,
    paste: "Or paste moves or a board, in any notation",
    pasteCells: "Or paste cells or a board, in any notation",
    noPosition: "The text holds no position.",
    pickPosition: (/** @type {number} */ shown, /** @type {number} */ all) =>
      `The text holds ${all} positions. Pick one${shown < all ? ` of the first ${shown}` : ""}.`,
    loadNumber: (/** @type {number} */ number) => `Load position ${number}.`,
    notLoaded: (/** @type {number} */ number) => `Number ${number} cannot be loaded. `,
  },

  why: {
    ask: "Why?",
    title: "Threats and reasons",
    threats: "Threats",
    noThreats: "No empty cell completes a line yet.",
    legend:
      "A diamond is a threat: a cell where that colour would make a line. It shows ! if it can be played now, and else its row.",
    cellLegend: "A diamond is a threat: a cell where that colour would make a line.",
    threatBy: (/** @type {string} */ colour) => `a threat by ${colour}`,
    movesOf: (/** @type {string} */ colour) => `${colour}’s moves`,
    over: "The game is over. Step back to see why.",
    waiting: "The reasons follow after the computer’s move.",
    partial: "The moves that are not listed were not solved in the time.",
    showLine: "Show the line",
    showMissed: "Show the missed win",
    lineHead: (/** @type {number} */ step, /** @type {number | string} */ steps) =>
      `The line: ${step} of ${steps}`,
    lineStart: "This is the position in the game.",
    plays: (/** @type {string} */ colour, /** @type {Place} */ place) => `${colour} plays ${named(place)}.`,
    makesLine: "That makes a line.",
    threatens: (/** @type {string} */ colour, /** @type {Place[]} */ places) =>
      `${colour} can make a line ${typeof places[0] === "number" ? "in column" : "at"} ${either(places)}.`,
    back: "Back along the line",
    forward: "On along the line",
    leave: "Back to the game",
    keys: "Dashes mark the cells that this speaks of. Keys: left and right step through the line, and Escape leaves it.",
  },

  retry: {
    blunders: "Blunders",
    start: "Try it again",
    find: "Find a better move",
    played: (/** @type {string} */ colour, /** @type {Place} */ place, /** @type {number} */ move) =>
      `At move ${move}, ${colour} played ${named(place)}.`,
    judging: "Judging it…",
    found: "Well found!",
    missed: "Not that one",
    keeps: (/** @type {number} */ score) => `That keeps the ${score > 0 ? "win" : "draw"}.`,
    lost: "Every move loses here.",
    /** @param {number} before @param {number} after */
    loses: (before, after) => `That turns ${resultOf(before)} into ${resultOf(after)}.`,
    again: "Once more",
    answer: "The answer",
    next: "Next blunder",
    leave: "Done",
  },
};
