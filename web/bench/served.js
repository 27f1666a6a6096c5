// The workbench as `whowins serve` runs it.

import { start } from "./main.js";
import { server } from "./server.js";

start(server);
