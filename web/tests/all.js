// Every suite, in one process, so that they share one server and one browser. Run by `web/check test`.
import { after, describe } from "node:test";
import { apiSuite } from "./api.js";
import { countSuite } from "./count.js";
import { frameSuite } from "./frame.js";
import { playSuite } from "./play.js";
import { shutDown } from "./rig.js";
import { slideSuite } from "./slide.js";

describe("the explorer", () => {
  after(shutDown);
  for (const suite of [apiSuite, countSuite, slideSuite, playSuite, frameSuite]) describe(suite.name, suite);
});
