// Questions to the solver, which is behind a server or in the page's own workers. Aborting one stops the work on it.

import { byId, make } from "../common/dom.js";

/** The solver has no answer, and says why. */
export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {Problem[]} problems
     */
    constructor(message, problems = []) {
        super(message);
        this.problems = problems;
    }
}

/** The solver broke down on one question, and may well answer the next. */
export class Breakdown extends Refusal {
    /**
     * @param {string} reason as a clause
     * @param {string} advice
     */
    constructor(reason, advice) {
        super(`Unknown: ${reason}. ${advice}`);
        this.limit = `${reason}. ${advice.replace(/\.$/, "")}`;
    }
}

/** @type {Backend} */
let backend;

/** @param {Backend} chosen answers all later questions */
export function connect(chosen) {
    backend = chosen;
}

/**
 * A question that is about no rules, and that Stop leaves alone.
 * @param {Question} question
 */
export const lookUp = (question) => backend.ask({ name: "", rules: "", overrides: [], ...question });

/** @type {Set<AbortController>} */
const running = new Set();
/** Only work that takes this long is offered a Stop button. */
const PATIENCE_MILLISECONDS = 600;
let stops = 0;

export function stopAll() {
    stops += 1;
    for (const work of running) work.abort(new Refusal("Stopped."));
}

/** How often the user has pressed Stop, so that a run of questions can tell. */
export const timesStopped = () => stops;

/**
 * @param {Subject} subject
 * @param {Question} question
 * @param {AbortSignal} signal
 */
export async function ask(subject, question, signal) {
    const work = new AbortController();
    const timer = setTimeout(() => (byId("stop").hidden = false), PATIENCE_MILLISECONDS);
    running.add(work);
    try {
        return await backend.ask({ ...subject, ...question }, AbortSignal.any([signal, work.signal]));
    } finally {
        clearTimeout(timer);
        running.delete(work);
        if (running.size === 0) byId("stop").hidden = true;
    }
}

/** Work of which only the latest counts. */
export class Latest {
    #work = new AbortController();

    /** Calls off the work before. */
    begin() {
        this.#work.abort();
        this.#work = new AbortController();
        return this.#work.signal;
    }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const trouble = (error) =>
    make("pre", error instanceof Refusal && error.problems.length > 0 ? "trouble" : "trouble words", messageOf(error));

/**
 * @param {Subject} subject
 * @param {GameInfo} info
 * @returns {Game}
 */
export function solvedGame(subject, info) {
    /** @type {Game["at"]} */
    const at = async (path, solve, signal) => {
        const stopped = timesStopped();
        try {
            /** @type {{nodes: Position[], moves: {text: string, score: string, to: number | null}[]} & Pick<Choice, "more" | "limit">} */
            const { nodes, moves, more, limit } = await ask(subject, { ask: "position", path, solve }, signal);
            const listed = moves.map((move) => ({ ...move, to: move.to === null ? undefined : nodes[move.to] }));
            return { position: nodes[0], moves: listed, more, limit };
        } catch (error) {
            // Play goes on without the solver.
            const limit =
                error instanceof Breakdown ? error.limit : stopped !== timesStopped() && "solving was stopped";
            if (!solve || !limit) throw error;
            return { ...(await at(path, false, signal)), limit };
        }
    };
    return { info, at };
}
