// 3D textures, volumes and colour tables.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { hash, hashes, loaded, native, noise, refused } = require("./support");

test("a 3D texture has the command's levels and samples", async () => {
  native("mip", "--volume", "noise.tga", "noise.tga", "noise.tga", "volume.ktx2");
  const data = Buffer.concat([noise.data, noise.data, noise.data]);
  const texture = (await loaded).texture({ ...noise, data, height: 3 * noise.height }, { depth: 3 }).buildMips();
  assert.deepEqual(Array.from({ length: texture.levelCount }, (_, level) => hash(texture.level(level))), hashes("volume.ktx2"));
  const texel = texture.sample(Float32Array.of(0.3, 1.2, 0.95), { lods: Float32Array.of(0.5), address: ["clamp", "wrap", "border"] });
  assert.equal(`${texel}\n`, native("sample", "volume.ktx2", "--at3", "0.3,1.2,0.95,0.5", "--address", "clamp,wrap,border"));
  texture.setLevel(1, texture.level(1).data);
  refused(() => texture.sample(Float32Array.of(0, 0)), /u, v, w/);
  refused(() => texture.sample(Float32Array.of(0, 0, 0), { address: ["wrap", "wrap"] }), /one mode, or 3/);
  texture.free();
});

test("volumes are stretched, moved, voted on and read at coordinates", async () => {
  const texq = await loaded;
  const ramp = { data: Int16Array.of(0, -100), shape: [2, 1, 1] };
  assert.deepEqual(texq.resample(ramp, [4, 1, 1]).data, Int16Array.of(0, -25, -75, -100));
  const matrix = [1, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, 1, 0];
  assert.deepEqual(texq.resample(ramp, [2, 1, 1], { matrix, boundary: "constant", fill: 7 }).data, Int16Array.of(-50, 7));
  const labels = { data: Int32Array.of(70000, 5, 70000, 5, 5, 9), shape: [1, 1, 6] };
  assert.deepEqual(texq.resample(labels, [1, 1, 2], { labels: true, antialias: true }).data, Int32Array.of(70000, 5));
  assert.deepEqual(texq.resampleAt(ramp, [Float64Array.of(0.25), Uint8Array.of(0), Uint8Array.of(0)]), Int16Array.of(-25));
  refused(() => texq.resample(labels, [1, 1, 2]), /cannot be blended/);
  refused(() => texq.resample({ ...ramp, shape: [3, 1, 1] }, [1, 1, 1]), /2 values/);
});

test("a colour table has the command's bytes", async () => {
  const texq = await loaded;
  const rows = Array.from({ length: 27 }, (_, entry) => [0, 1, 2].map((channel) => noise.data[3 * entry + channel] / 256).join(" "));
  const text = `\uFEFFTITLE "Ünïcode"\r\nLUT_3D_SIZE 3\r\n${rows.join("\r\n")}`;
  fs.writeFileSync("look.cube", text);
  native("lut", "noise.tga", "look.cube", "graded.png", "--interpolation", "trilinear");
  const read = texq.lut(text);
  for (const lut of [texq.lut(read.tables), read]) {
    assert.deepEqual([hash(lut.apply(noise, "trilinear"))], hashes("graded.png"));
    lut.free();
  }
  refused(() => texq.lut(`${text}\n1 2`), /line 30/);
});
