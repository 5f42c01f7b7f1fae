// A phone: fingers, and a narrow screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, useBrowser } from "./support.js";

const lab = useBrowser();

/** A visitor on a phone, whose `touch` tells the browser where all fingers now are. */
async function onPhone() {
  const visitor = await lab.visit("", await lab.profile(PHONE));
  const session = await visitor.page.context().newCDPSession(visitor.page);
  visitor.touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await visitor.settle(3);
  };
  visitor.drag = async (from, to) => {
    await visitor.touch("touchStart", ...from);
    for (let step = 1; step <= 5; step++) {
      await visitor.touch("touchMove", ...from.map((point, finger) => point.map((along, axis) => along + ((to[finger][axis] - along) * step) / 5)));
    }
    await visitor.touch("touchEnd");
  };
  return visitor;
}

test("one finger draws, and two zoom in and leave no cells", async () => {
  const visitor = await onPhone();
  await visitor.page.touchscreen.tap(100, 380);
  await visitor.sees("Population 1 ");
  await visitor.drag([[100, 420]], [[220, 420]]);
  const drawn = await visitor.figure("Population");
  assert.ok(drawn > 6, `${drawn}`);
  await visitor.touch("touchStart", [160, 500]);
  await visitor.touch("touchMove", [170, 480]);
  await visitor.drag([[170, 480], [210, 480]], [[110, 500], [270, 500]]);
  assert.equal(await visitor.figure("Population"), drawn);
  assert.equal(await visitor.page.evaluate("visualViewport.scale"), 1);
  // The same stroke crosses a quarter of the cells, now that they are four times as large.
  await visitor.drag([[100, 560]], [[220, 560]]);
  assert.ok([2, 3].includes((await visitor.figure("Population")) - drawn), await visitor.status());
});

test("the toolbar's buttons take a tap, once", async () => {
  const visitor = await onPhone();
  const [randomize, step] = [[250, 74], [200, 74]];
  await visitor.page.touchscreen.tap(...randomize);
  await visitor.sees(/Population [1-9]/);
  await visitor.page.touchscreen.tap(...step);
  await visitor.settle(20);
  assert.equal(await visitor.figure("Generation"), 1);
});
