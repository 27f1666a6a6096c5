// What src/render/pages sends. A 64-bit integer is a decimal string; it is never made a `number`.

type Outcome = "win" | "lose" | "draw";
type Value = string | Value[];

interface GameInfo {
    title: string;
    players: string[];
    forPoints: boolean;
    variables: { name: string; pile: boolean }[];
}

type Lanes = { kind: "lanes"; black: number[]; white: number[]; size: number };
type Cards = { kind: "cards"; place: number; shuffles: number[][]; deck: number[] | null };
type Picture =
    | { kind: "counters"; pile: string }
    | { kind: "track"; steps: number }
    | { kind: "grid"; x: number; y: number }
    | { kind: "gaps"; gaps: number[] }
    | { kind: "board"; cells: string[]; width: number }
    | Lanes
    | Cards
    | { kind?: undefined; fault: string };

/** The outcome and the margin are for the player to move; what is not known is left out. */
interface Position {
    turn: number;
    state: Value[];
    memory?: string;
    picture?: Picture;
    over?: boolean;
    outcome?: Outcome;
    plies?: string;
    margin?: string;
}

interface Move {
    text: string;
    score: string;
    /** Missing where the move overflows. */
    to?: Position;
}

/** A position with its moves. */
interface Choice {
    position: Position;
    moves: Move[];
    /** There are moves beyond those listed. */
    more: boolean;
    limit: string | null;
}

interface Game {
    info: GameInfo;
    /** `path` holds each move's place in its `Choice`. */
    at(path: number[], solve: boolean, signal: AbortSignal): Promise<Choice>;
}

/** Makes one cell of a picture, which can be clicked if a move leads to `key`. */
type Cell = (key: string, kind: string, ...content: (Node | string)[]) => HTMLElement;

interface Axis {
    name: string;
    target: string;
    item: number | null;
    list: string[] | null;
    now: string;
    low: string;
    high: string;
}

interface HeatMap {
    axes: Axis[];
    /** The first axis runs fastest. "?" is unknown, "" undefined, and null no position. */
    cells: (string | null)[];
    numeric: boolean;
    /** `outcome`, `grundy`, `plies`, `margin` or `paths` */
    shows: string;
    undefined: string | null;
    limit: string | null;
    /** In a lesson: the position of each cell. */
    starts?: (number | null)[];
}

interface Lesson {
    game: GameInfo;
    nodes: Position[];
    /** Play from the start reaches this many of the first nodes. */
    reachable: number;
    /** For each node: each move's place in `texts`, its node and its score. */
    moves: [number, number, string?][][];
    texts: string[];
    map: HeatMap | null;
}

interface Problem {
    severity: "error" | "warning";
    message: string;
    notes: string[];
    help: string | null;
    from: number | null;
    to: number | null;
    line: number | null;
}

interface Outline {
    problems: Problem[];
    game: GameInfo;
    controls: { name: string; param: boolean; integer: boolean; value: string }[];
    claims: { text: string; refute: boolean }[];
    axes: Axis[];
    shown: number[];
}

interface Verdict {
    status: "holds" | "proved" | "refuted" | "undecided";
    asExpected: boolean;
    cases: string | null;
    counterexample: string;
    /** The positions that the counterexample's questions asked about. */
    starts: { words: string; settings: [string, string][] }[];
    /** Those of the first of `starts`. */
    settings: [string, string][];
    details: string;
}

/** The rules and the start that a question is about. */
interface Subject {
    name: string;
    rules: string;
    overrides: string[];
}

interface Shipped {
    name: string;
    folder: string;
    title: string;
    about: string;
    text: string;
}

interface ServedFile {
    name: string;
    /** Null for a shipped game or standard input. */
    path: string | null;
    text: string | null;
    trouble: string | null;
}
