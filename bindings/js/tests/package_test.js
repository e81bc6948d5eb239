// Textures, warps and panoramas, and the package's README.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { hash, hashes, height, loaded, native, noise, refused, width } = require("./support");

test("mips are the command's", async () => {
  const texture = (await loaded).texture(noise);
  for (const [options, flags] of [
    [{}, ""],
    [
      { kernel: "lanczos3", address: ["wrap", "mirror"], levels: 4, coverage: 0.5 },
      " --kernel lanczos3 --address wrap,mirror --levels 4 --coverage 0.5",
    ],
  ]) {
    native(...`mip noise.tga mips.ktx2${flags}`.split(" "));
    texture.buildMips(options);
    const levels = Array.from({ length: texture.levelCount }, (_, level) => texture.level(level));
    assert.deepEqual(levels.map(hash), hashes("mips.ktx2"));
    assert.deepEqual((await loaded).mips(noise, options), levels);
  }
});

test("warps are the command's", async () => {
  const texq = await loaded;
  const corners = [20, 2, 30, 3, 50, 20, 0, 25];
  const matrix = texq.cornerPin(width, height, corners);
  for (const [options, flags] of [
    [{}, ""],
    [{ filter: "bicubic", border: [9, 8, 7, 200] }, " --filter bicubic --border 9,8,7,200"],
    [{ filter: "sharp" }, " --filter sharp"],
    [
      { address: "mirror-once", maxAnisotropy: 3, lodBias: 0.25, minLod: 0.5, maxLod: 2, kernel: "kaiser" },
      " --address mirror-once --max-anisotropy 3 --lod-bias 0.25 --min-lod 0.5 --max-lod 2 --kernel kaiser",
    ],
    [
      { magFilter: "bicubic", minFilter: "nearest", mipFilter: "nearest", left: 5, top: 7, width: 30, height: 9 },
      " --mag-filter bicubic --min-filter nearest --mip-filter nearest --region 5,7,30,9",
    ],
  ]) {
    native(...`warp noise.tga warped.png --corners ${corners}${flags}`.split(" "));
    assert.equal(hash(texq.texture(noise).warp(matrix, options)), hashes("warped.png")[0], flags);
  }
});

test("resizes are the command's", async () => {
  const texq = await loaded;
  for (const [options, flags] of [
    [{}, ""],
    [{ kernel: "opencv-area", address: "wrap", step: [61 / 40, 38 / 50] }, " --kernel opencv-area --address wrap"],
  ]) {
    native(...`resize noise.tga resized.png --size 40x50${flags}`.split(" "));
    assert.equal(hash(texq.resize(noise, 40, 50, options)), hashes("resized.png")[0], flags);
  }
});

test("a composite shows the plate through its mask", async () => {
  const grey = (...values) => ({ data: Uint8Array.from(values), width: 3, height: 1 });
  assert.deepEqual([...(await loaded).composite(grey(200, 200, 200), grey(100, 100, 100), grey(0, 51, 255)).data], [100, 120, 200]);
});

test("samples take each kind of coordinate and detail", async () => {
  const texture = (await loaded).texture({ data: Uint16Array.of(0, 0x3c00), width: 2, height: 1, type: "half" });
  const centre = Float32Array.of(0.75, 0.5);
  assert.deepEqual(texture.sample(Float32Array.of(0.25, 0.5, 0.5, 0.5)), Uint16Array.of(0, 0x3800));
  assert.deepEqual(texture.sample(Int32Array.of(0xc000, 0), { result: "float" }), Float32Array.of(1));
  assert.equal(texture.sample(Float32Array.of(1, 0), { texels: true })[0], 0x3800);
  assert.equal(texture.sample(Float32Array.of(0.25, 0), { cornerAligned: true })[0], 0x3400);
  texture.setLevel(1, Uint16Array.of(0x4000));
  assert.equal(texture.sample(centre, { lods: Float32Array.of(1) })[0], 0x4000);
  assert.equal(texture.sample(centre, { derivatives: Float32Array.of(1, 0, 0, 2) })[0], 0x4000);
  assert.equal(texture.sample(new Float32Array()).length, 0);
});

test("a turn, an inverse matrix and a map move texels", async () => {
  const texq = await loaded;
  const texture = texq.texture({ data: Uint8ClampedArray.of(1, 2, 3, 4), width: 2, height: 2 });
  assert.deepEqual([...texture.warp(texq.rotation(90, [1, 1])).data], [2, 4, 1, 3]);
  assert.deepEqual([...texture.warp([1, 0, 1, 0, 1, 0], { inverse: true }).data], [2, 0, 4, 0]);
  const behind = [-1, 0, 0, 0, -1, 0, 1e-9, 0, -1];
  assert.deepEqual([...texture.warp(behind, { horizon: "center" }).data], [1, 2, 3, 4]);
  assert.deepEqual([...texture.warp(behind, { horizon: "positive" }).data], [0, 0, 0, 0]);
  const map = { data: Float32Array.of(0.75, 0.25), width: 1, height: 1 };
  assert.deepEqual([texture.remap(map).data[0], texture.remap(map, { vUp: true }).data[0]], [2, 4]);
});

test("bad input names its cause, and the module works on", async () => {
  const texq = await loaded;
  const texture = texq.texture(noise);
  const same = [1, 0, 0, 0, 1, 0];
  refused(() => texq.texture({ ...noise, width: 60 }), /not 60x38 texels/);
  refused(() => texq.texture({ ...noise, type: "half" }), /cannot hold/);
  refused(() => texture.warp([0, 0, 0, 0, 0, 0]), /singular/);
  refused(() => texture.warp(same, { filter: "crisp" }), /filter is 'crisp'/);
  refused(() => texture.warp(same, { width: 2.5 }), /width is 2.5/);
  refused(() => texture.warp(same, { width: 1e5, height: 1e5 }), /could not allocate/);
  refused(() => texture.sample([0.5, 0.5]), /Float32Array/);
  refused(() => texture.sample(new Float32Array(4), { lods: new Float32Array(1) }), /lods/);
  refused(() => texture.level(1), /level/);
  assert.equal(hash(texture.warp(same)), hash(noise));
  texture.free();
  refused(() => texture.level(0), /freed/);
});

test("cubes and panoramas are the command's", async () => {
  const texq = await loaded;
  const pano = texq.texture(noise, { projection: "equirect" });
  native(..."reproject noise.tga cross.png --from equirect --to cube --size 9 --yaw 20 --pitch 5 --roll -3".split(" "));
  const column = pano.reproject("cube", 9, 9, { yaw: 20, pitch: 5, roll: -3 });
  assert.deepEqual([hash(texq.arrangeCube(column, "column", "cross"))], hashes("cross.png"));

  native(..."prefilter noise.tga lit.ktx2 --from equirect --ggx --spacing filament --size 4 --harmonics sky.json".split(" "));
  assert.deepEqual(pano.prefilter("ggx", 4, { spacing: "filament" }).map(hash), hashes("lit.ktx2"));
  assert.deepEqual([...pano.harmonics()], JSON.parse(fs.readFileSync("sky.json")).radiance.flat());
  assert.ok(texq.brdfTable(4).data[6] > 0.99);

  const cube = texq.texture(column, { projection: "cube" }).buildMips();
  assert.equal(cube.level(1).height, 24);
  const seen = cube.sampleDirections(Float32Array.of(1, -1, 0.9), { lods: Float32Array.of(0.5) });
  assert.equal(`${seen}\n`, native(..."sample cross.png --from cube --direction 1,-1,0.9,0.5".split(" ")));

  const depths = texq.texture({ data: Float32Array.of(0, 0, 0.2, 0.8), width: 2, height: 2 }, { layers: 2 });
  const how = { layers: Int32Array.of(0, 1), compare: "less", references: Float32Array.of(0.5, 0.5) };
  assert.deepEqual([...depths.sample(new Float32Array(4).fill(0.5), how)], [0, 0.5]);
});

test("the README's example prints what it says, and passes the type check", () => {
  const [, example] = fs.readFileSync("../node_modules/texq/README.md", "utf8").match(/```js\n(.*?)```/s);
  const promised = [...example.matchAll(/\/\/ (.*\n)/g)].map((found) => found[1]).join("");
  assert.equal(execFileSync(process.execPath, ["-e", example], { encoding: "utf8" }), promised);
  fs.writeFileSync("example.ts", example.replace(/.*require.*/, 'import { load } from "texq";'));
  execFileSync("tsc", "--strict --noEmit --target es2020 --moduleResolution node example.ts".split(" "), { stdio: "inherit" });
});
