#!/usr/bin/env node
import { runCli } from "./program.js";

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => undefined);
process.exitCode = await runCli(process.argv.slice(2));
