// The workbench as one file, with no server.

import { start } from "../bench/main.js";
import { solverInWorkers } from "./solver.js";

const solver = solverInWorkers();
// For the browser's console, the tests and the benchmark.
Object.assign(globalThis, { whowins: solver });
start(solver);
