// The program's messages in Chinese. This needs no browser: `node web/tests/messages.js` runs it alone.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { causeOf, setLanguage, stageOf } from "../page/text/text.js";
import { zhMessages } from "../page/text/zh-messages.js";

/** Files and folders of questions that the page never asks, and of sentences that come in both languages. */
const unseen = /\/(contest|proof|values|cli|mpi)\/$|\/(dataset|grade|values|value_count|sentences)\.cpp$/;

/** Each `say("code", "english")` under `place`. @param {URL} place @returns {{code: string, english: string}[]} */
function sayings(place) {
  if (unseen.test(place.pathname)) return [];
  if (place.pathname.endsWith("/")) {
    return readdirSync(place, { withFileTypes: true }).flatMap((entry) =>
      sayings(new URL(entry.name + (entry.isDirectory() ? "/" : ""), place)),
    );
  }
  const source = readFileSync(place, "utf8").replace(/^\s*\/\/.*/gm, "");
  const calls = source.matchAll(/\bsay\(\s*"(\w+)",\s*((?:"(?:[^"\\]|\\.)*"\s*)+)/g);
  return [...calls].map(([, code = "", english = ""]) => ({ code, english }));
}

const all = ["../../src/", "../../app/"].flatMap((path) => sayings(new URL(path, import.meta.url)));

describe("messages", () => {
  it("has each code in Chinese, with each of its values", () => {
    assert.ok(all.some(({ code }) => code === "column_full"));
    const untranslated = all.filter(({ code, english }) => {
      const places = [...new Set(zhMessages[code]?.match(/\{\d+(?=\})/g))]
        .map((place) => place.slice(1))
        .sort();
      return !(code in zhMessages) || places.join() !== [...(english.match(/\{\}/g) ?? []).keys()].join();
    });
    assert.deepEqual(untranslated, [], "web/page/text/zh-messages.js must translate these");
  });

  it("names the page's controls, and never a flag or a folder of the server's", () => {
    for (const language of ["en", "zh"]) {
      setLanguage(language);
      for (const { code, english } of all) {
        const message = english.replace(/"\s*"|^"|"\s*$/g, "").replaceAll("{}", "/some/folder");
        const cause = causeOf({ message, reason: { code, values: Array(9).fill("/some/folder") } });
        assert.doesNotMatch(cause, code.startsWith("spill_") ? /folder/ : /--[a-z]|undefined/, code);
      }
    }
    setLanguage("en");
    const message = "'--empty' is no cell; give --empty; or try --checkpoint";
    assert.equal(causeOf({ message }), "'--empty' is no cell; give “Empty cell”.");
  });

  it("fills in nested values, and shows no English where a code is missing", () => {
    const reason = { code: "at_place", values: ["1", "7", { code: "column_full", values: ["4"] }] };
    const error = {
      code: "bad_input",
      parameter: "position",
      message: "position: line 1, column 7: column 4 is full",
      reason,
    };
    setLanguage("en");
    assert.equal(causeOf(error), "Line 1, column 7: column 4 is full.");
    setLanguage("zh");
    assert.equal(causeOf(error), "第 1 行第 7 个字符处：第 4 列已满。");
    for (const unknown of [
      "plain words",
      { code: "new", values: [] },
      { ...reason, values: ["1", "7", "plain words here"] },
    ]) {
      assert.equal(causeOf({ ...error, reason: unknown }), "");
      assert.equal(
        stageOf({ stage: "plain words", reason: unknown, done: "0", total: "0", elapsed_ms: 0 }),
        "计算中",
      );
    }
  });
});
