// Tiled textures, surveys and partial textures.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { hash, height, loaded, noise, refused, width } = require("./support");

const tiling = { width, height, color: "srgb", alpha: "straight", tileWidth: 16, tileHeight: 8 };
const shrink = [0.3, 0.1, 0, -0.1, 0.3, 9];

test("a tiled texture has the bytes of a whole one", async () => {
  const texq = await loaded;
  const [whole, cache] = [texq.texture(noise), texq.cache(1 << 20)];
  let isAsleep = true;
  const tiled = texq.tiledTexture(cache, tiling, (tile) => (isAsleep ? assert.fail("asleep") : whole.region(tile).data));
  refused(() => tiled.warp(shrink), /asleep/);
  isAsleep = false;
  assert.equal(hash(tiled.warp(shrink)), hash(whole.warp(shrink)));
  const corner = tiled.resize(5, 5, { step: [width / 20, height / 10], left: 15, top: 5 });
  assert.equal(hash(corner), hash(texq.texture(texq.resize(noise, 20, 10)).region({ level: 0, left: 15, top: 5, width: 5, height: 5 })));
  assert.equal(cache.counts.bytesRead, noise.data.length);
  refused(() => cache.free(), /textures first/);
  tiled.free();
  cache.free();
});

test("a region is drawn from just its needs", async () => {
  const texq = await loaded;
  const [whole, survey, partial] = [texq.texture(noise), texq.survey(tiling), texq.partialTexture(tiling)];
  const draw = (texture) => texture.warp([1, 0, -20.5, 0, 1, -9.5], { width: 4, height: 4 });
  draw(survey);
  const needs = survey.takeNeeds();
  assert.deepEqual(needs, [{ level: 0, left: 20, top: 9, width: 5, height: 5 }]);
  refused(() => draw(partial), /none of the texture's pieces/);
  refused(() => partial.add(needs[0], new Float32Array(100)), /cannot hold/);
  partial.add(needs[0], whole.region(needs[0]).data);
  assert.equal(hash(draw(partial)), hash(draw(whole)));
  partial.free();
});
