// Each answer of the API is the answer of the command that it names.
import assert from "node:assert/strict";
import { it } from "node:test";
import { api, outputOf } from "./rig.js";

/** @param {string} question */
async function bothAnswers(question) {
  const served = await api(question);
  assert.equal(served.error, undefined);
  return { served, printed: JSON.parse(outputOf(`${served.command_line} --format json`)) };
}

export function apiSuite() {
  it("counts as the command does", async () => {
    for (const question of [
      "count?board=4x4&connect=3&by=stones,outcome",
      "count?board=4x3&connect=3&outcome=black&by=last-cell&first-column=1",
      "count?board=3x2&connect=2&pattern=%3F%3FO/B%3F%3F&up-to-mirror=true&by=outcome",
    ]) {
      const { served, printed } = await bothAnswers(question);
      assert.ok(served.rows.length > 0);
      assert.deepEqual(served.rows, printed.rows);
    }
  });

  it("samples as the command does", async () => {
    const served = await api("sample?board=4x4&connect=3&outcome=white&n=5&seed=18446744073709551615");
    const lines = outputOf(served.command_line).trim().split("\n");
    assert.equal(lines.length, 5);
    assert.deepEqual(
      served.positions.map((/** @type {any} */ { board, game }) => `${board} ${game.join("")}`),
      lines,
    );
  });

  it("slides as the command does", async () => {
    for (const [question, distance] of [
      ["position=OOBB/BWWB/WWBB/BWWW", 3],
      ["position=OOWB/BWBB/BWBW/BWWW&first=black", 2],
      ["position=BO/OW&connect=2", null],
    ]) {
      const { served, printed } = await bothAnswers(`shortest?${question}`);
      assert.equal(served.distance, distance);
      assert.deepEqual(served.moves, printed.moves ?? []);
    }
  });

  it("surveys and makes puzzles as the commands do", async () => {
    const survey = await bothAnswers("survey?board=3x3&connect=3&black=4&white=1&hardest=true");
    for (const member of ["rows", "hardest", "hardest_classes"]) {
      assert.deepEqual(survey.served[member], survey.printed[member]);
    }
    const puzzles = await api("puzzles?board=4x4&black=7&white=7&distance=6&n=3&seed=5&unique=true");
    assert.deepEqual(puzzles.boards, outputOf(puzzles.command_line).trim().split("\n"));
  });

  it("solves as the command does", async () => {
    for (const question of [
      "board=5x4",
      "board=4x4&connect=3&moves=2222",
      "board=10x2&connect=3&moves=10,5,4,3,5,6",
      "moves=1212121",
    ]) {
      const { served, printed } = await bothAnswers(`solve?${question}`);
      assert.deepEqual(
        [served.score, served.outcome, served.line],
        [printed.rows[0].score, printed.rows[0].outcome, printed.rows[0].line ?? []],
      );
    }
    const { served, printed } = await bothAnswers("analyze?board=4x4&connect=3&moves=2222");
    const scores = [1, 2, 3, 4].map(
      (n) => served.columns.find((/** @type {any} */ value) => value.column === n)?.score ?? null,
    );
    assert.deepEqual(scores, printed.rows[0].scores);
  });
}
