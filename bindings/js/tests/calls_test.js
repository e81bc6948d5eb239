// Meshes, plans, bound samplers, blocks and the calls on images.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { load } = require("texq");
const { hash, hashes, height, loaded, native, noise, refused, width } = require("./support");

const run = (line) => native(...line.split(" "));
const row = (array, ...values) => ({ data: array.from(values), width: values.length, height: 1 });
const square = {
  positions: Float32Array.of(-1, 1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 0),
  uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
  indices: Uint16Array.of(0, 3, 2, 0, 2, 1),
};

test("meshes are the command's", async () => {
  const texq = await loaded;
  fs.writeFileSync("square.obj", "v -1 1 0\nv 1 1 0\nv 1 -1 0\nv -1 -1 0\nvt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nf 1/1 4/4 3/3\nf 1/1 3/3 2/2\n");
  const raw = { data: noise.data, width, height };
  const bumps = texq.normalMap(raw, 0.05, { greenDown: true, address: "wrap" });
  run("normals noise.tga bumps.png --scale 0.05 --green-down --address wrap");
  assert.deepEqual([hash(bumps)], hashes("bumps.png"));

  const camera = texq.lookAt([0, 0, 4], [0, 0, 0], 50, 40);
  run("render square.obj map.exr --stmap --size 50x40 --eye 0,0,4");
  assert.deepEqual([hash(texq.renderStmap(square, 50, 40, { camera }))], hashes("map.exr"));

  const [texture, heightMap] = [texq.texture(noise), texq.texture(raw)];
  const how = { width: 50, height: 40, camera, light: [0, 1, 0], ambient: 0.5, vUp: true };
  const command = "render square.obj out.png --texture noise.tga --size 50x40 --eye 0,0,4 --light 0,1,0 --ambient 0.5 --heights noise.tga";
  const relief = { normalMap: texq.texture(bumps), greenDown: true, heightMap, parallax: 0.1, background: [1, 2, 3, 4] };
  run(`${command} --normals bumps.png --green-down --parallax 0.1 --background 1,2,3,4`);
  assert.deepEqual([hash(texture.render(square, { ...how, ...relief }))], hashes("out.png"));
  run(`${command} --displace 0.25 --subdivide 5`);
  assert.deepEqual([hash(texture.render(heightMap.displace(square, 0.25, { segments: 5, vUp: true }), how))], hashes("out.png"));

  refused(() => texture.render({ ...square, indices: undefined }), /4 corners/);
  refused(() => texture.render({ ...square, indices: Uint32Array.of(0, 1, 4) }), /uses vertex 4/);
  refused(() => texture.render({ ...square, indices: [0, 1, 2] }), /indices must be a Uint32Array/);
  refused(() => texture.render({ ...square, normals: new Float32Array(3) }), /normals must be a Float32Array of 12/);
  refused(() => texture.render(square, { camera: [1, 0, 0] }), /camera has 3 values/);
  refused(() => texture.render(square, { light: [1, 0] }), /light has 2 values/);
  refused(() => heightMap.displace(square, 1, { segments: 1e5 }), /segments is 100000/);
  const foreign = (await load()).texture(raw);
  refused(() => texture.render(square, { heightMap: foreign }), /another load/);
  heightMap.free();
  refused(() => texture.render(square, { heightMap }), /freed/);
});

test("plans give the single calls' bytes", async () => {
  const texq = await loaded;
  const texture = texq.texture(noise);
  const matrix = texq.cornerPin(width, height, [20, 2, 30, 3, 50, 20, 0, 25]);
  const how = { width: 40, height: 30, left: 3, border: [9, 8, 7, 200] };
  const plan = texq.planWarp(noise, matrix, how);
  assert.deepEqual(plan.apply(texture), texture.warp(matrix, how));
  const other = { border: [1, 2, 3, 4], result: "float" };
  assert.deepEqual(plan.apply(texture, other), texture.warp(matrix, { ...how, ...other }));
  assert.ok(plan.bytes > 0);

  const map = texq.identityMap(width, height, { vUp: true });
  assert.equal(hash(texq.planRemap(noise, map, { vUp: true }).apply(texture)), hash(noise));
  const pano = texq.texture(noise, { projection: "equirect" });
  const cubes = texq.planReproject({ width, height, projection: "equirect" }, "cube", 9, 9, { yaw: 20 });
  texq.releaseScratch();
  assert.deepEqual(cubes.apply(pano), pano.reproject("cube", 9, 9, { yaw: 20 }));

  refused(() => plan.apply(texq.texture(row(Uint8Array, 1))), /61x38/);
  plan.free();
  refused(() => plan.apply(texture), /plan has been freed/);
});

test("bound samplers and queries agree with batches", async () => {
  const texture = (await loaded).texture(noise).buildMips();
  const [how, pairs] = [{ filter: "anisotropic", address: "wrap" }, Float32Array.of(1.25, -0.25, 0.5, 0.75)];
  const derivatives = Float32Array.of(0.1, 0, 0.01, 0.02, 0, 0.2, 0.2, 0);
  const bound = texture.bind(how);
  const wanted = texture.sample(pairs, { ...how, derivatives });
  assert.deepEqual(bound.packet(Float32Array.of(1.25, 0.5), Float32Array.of(-0.25, 0.75), { derivatives }), wanted);
  assert.deepEqual(bound.one(1.25, -0.25, { derivatives: derivatives.slice(0, 4) }), wanted.slice(0, 4));
  assert.deepEqual(texture.query("index", pairs, how), Int32Array.of(15, 28, 30, 28));
  assert.deepEqual(texture.query("lod", pairs, { lods: Float32Array.of(1, 2), lodBias: 0.5 }), Float32Array.of(1.5, 2.5));
  assert.deepEqual(texture.bind({}, "lod").one(0, 0, { lod: 3 }), Float32Array.of(3));
  assert.deepEqual(texture.query("index", Float32Array.of(0.1, 0.1), { window: [7, 9, 5, 4] }), Int32Array.of(7, 9));
  const pano = (await loaded).texture(noise, { projection: "equirect" });
  assert.deepEqual(pano.queryDirections("index", Float32Array.of(0, 0.01, 1)), Int32Array.of(30, 18));
  assert.deepEqual(texture.sample(pairs, { lodBias: null, lods: null }), texture.sample(pairs));
  assert.deepEqual([...texture.sample(Float32Array.of(9, 9), { address: "border", border: 255 })], [255, 255, 255, 255]);
  refused(() => texture.bind({ compare: "less" }), /compar/);
  texture.buildMips();
  refused(() => bound.one(0, 0), /changed/);
  texture.free();
  refused(() => bound.one(0, 0), /texture has been freed/);
});

test("blocks are the command's", async () => {
  const texq = await loaded;
  const picture = texq.resize(noise, 16, 12);
  run("resize noise.tga blocks.dds --size 16x12 --compress bc7 --effort fast");
  const blocks = texq.compress(picture, "bc7", { effort: "fast" });
  assert.deepEqual(Buffer.from(blocks), fs.readFileSync("blocks.dds").subarray(-192));
  assert.deepEqual([hash(texq.decompress(blocks, "bc7", 16, 12))], hashes("blocks.dds"));
  const shapes = ["bc4", "bc5-signed", "bc6h", "etc2-rgb", "eac-rg11"].map((format) => {
    const { channels, type } = texq.decompress(new Uint8Array(/bc4|etc2/.test(format) ? 8 : 16), format, 3, 2);
    return `${channels} ${type}`;
  });
  assert.deepEqual(shapes, ["1 u8", "2 float", "3 half", "3 u8", "2 u16"]);
  refused(() => texq.decompress(blocks, "bc1", 16, 12), /192 bytes; 16x12 of bc1 takes 96/);
  refused(() => texq.compress(picture), /format is 'undefined'; choose from bc1/);
});

test("the calls on images leave what they are given as it is", async () => {
  const texq = await loaded;
  const grey = { ...row(Uint8Array, 0, 188, 255), color: "srgb" };
  const light = texq.convert(grey, { type: "float" });
  assert.equal(light.data[1].toFixed(3), "0.503");
  assert.deepEqual(texq.convert(light, { type: "u8", color: "srgb" }).data, grey.data);
  assert.deepEqual([...texq.copyChannel(grey, 0, grey, 0, { scale: -1, offset: 1 }).data, grey.data[0]], [255, 67, 0, 0]);
  assert.deepEqual([...texq.copyChannel(undefined, 0, grey, 0, { offset: 0.2 }).data], [51, 51, 51]);
  assert.deepEqual(texq.measure(row(Float32Array, 1, 3), row(Float32Array, 1, 5)), { least: [1], most: [3], meanSquaredError: [2] });

  const broken = row(Float32Array, 1, NaN, 3);
  assert.deepEqual([...texq.fixNonfinite(broken).data], [1, 2, 3]);
  assert.deepEqual([texq.findNonfinite(broken), texq.findNonfinite(light)], [{ count: 1, x: 1, y: 0, channel: 0 }, undefined]);
  const cutOut = { data: Uint8Array.of(90, 255, 0, 0), width: 2, height: 1, alpha: "straight" };
  assert.deepEqual([...texq.bleed(cutOut).data], [90, 255, 90, 0]);
  const passing = ({ data }) => data.filter((value, at) => at % 4 === 3 && value >= 204).length;
  assert.ok(passing(texq.resize(noise, 10, 10, { coverage: 0.8 })) > 15 && passing(texq.resize(noise, 10, 10)) === 0);
  refused(() => texq.convert(grey, { type: "double" }), /type is 'double'/);
});
