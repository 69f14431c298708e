// Every suite, in one process, so that they share one server and one browser. Run by web/check.
import { after, describe } from "node:test";
import { countSuite } from "./count.js";
import { frameSuite } from "./frame.js";
import "./messages.js";
import { pasteSuite } from "./paste.js";
import { playSuite } from "./play.js";
import { shutDown } from "./rig.js";
import { slideSuite } from "./slide.js";
import { studySuite } from "./study.js";
import { walkSuite } from "./walk.js";
import { workSuite } from "./work.js";

const suites = [playSuite, pasteSuite, studySuite, countSuite, slideSuite, workSuite, frameSuite, walkSuite];

describe("the explorer", () => {
  after(shutDown);
  for (const suite of suites) describe(suite.name, suite);
});
