import assert from "node:assert/strict";
import test from "node:test";

import plywise from "../../../target/wasm/plywise_wasm.js";

const search = (game, position, options) =>
  JSON.parse(plywise.search(game, position, JSON.stringify(options)));

test("a timed search ends by its time", () => {
  // In a build that is not optimised, it takes long to compile the node and to make a large table.
  search("othello", "", { depth: "4" });
  const found = search("othello", "", { time: "100ms", hash: "1" });
  assert.equal(found.stop, "time");
  assert.ok(found.depth > 1 && found.seconds > 0.04);
  assert.ok(["d3", "c4", "f5", "e6"].includes(found.best_move));
});

test("a mate is found", () => {
  const found = search("chess", "f3 e5 g4", { time: "10s" });
  assert.deepEqual([found.best_move, found.outcome], ["d8h4", "win"]);
});

test("an error is an exception", () => {
  assert.throws(() => search("chess", "", { dept: "3" }), /no option dept/);
});

test("a tree is explained", () => {
  const trace = JSON.parse(plywise.explain("[[3,12,8],[2,4,6],[14,5,2]]", "{}"));
  assert.deepEqual([trace.value, trace.pruned], [3, [5, 6]]);
});
