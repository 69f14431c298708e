// ask.js SITE: answers each line of standard input, such as "count?board=3x3", with a line of JSON.
import { createInterface } from "node:readline";
import { engineOf } from "./node-engine.js";

const { ask } = await engineOf(process.argv[2] ?? ".");
for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(ask(line)));
