// Meshes into the module's memory, and the displaced ones out of it.
import { Call, Values, whole } from "./call";
import { constants } from "./header";
import { checkArray } from "./images";
import { flagsOf, samplerFields, texelOf } from "./options";
import type { Module } from "./texq-wasm";
import type { Texture } from "./texture";
import { DisplaceOptions, Mesh, RenderOptions, TexqError } from "./types";

function trianglesOf({ uvs, indices }: Mesh): number {
  const corners = indices?.length ?? uvs.length / 2;
  if (corners % 3 !== 0) {
    throw new TexqError(`the mesh has ${corners} corners, which are not whole triangles`);
  }
  return corners / 3;
}

export function putMesh(call: Call, mesh: Mesh): number {
  const { positions, uvs, normals, tangents, indices } = mesh;
  if (!positions || !uvs) {
    throw new TexqError("a mesh needs positions and uvs");
  }
  const vertices = Math.ceil(uvs.length / 2);
  checkArray("uvs", uvs, 2 * vertices);
  checkArray("positions", positions, 3 * vertices);
  checkArray("normals", normals, 3 * vertices);
  checkArray("tangents", tangents, 4 * vertices);
  const corners = indices instanceof Uint16Array ? Uint32Array.from(indices) : indices;
  checkArray("indices", corners, corners?.length ?? 0, "Uint32Array");
  return call.struct("mesh", {
    vertex_count: vertices,
    triangle_count: trianglesOf(mesh),
    indices: call.put(corners),
    positions: call.put(positions),
    uvs: call.put(uvs),
    normals: call.put(normals),
    tangents: call.put(tangents),
  });
}

/** @internal */
export function renderFields(call: Call, module: Module, options: RenderOptions): Values<"render_options"> {
  const { camera, light, ambient, parallax } = options;
  return {
    flags: flagsOf({ NORMAL_MAP_SIGNED: options.signedNormals, NORMAL_MAP_GREEN_DOWN: options.greenDown }),
    camera: camera && call.putDoubles("camera", camera, 16),
    background: texelOf(options.background),
    light,
    ambient,
    normal_map: options.normalMap?.handleFor(module),
    height_map: options.heightMap?.handleFor(module),
    parallax,
  };
}

export function displaced(heights: Texture, mesh: Mesh, scale: number, options: DisplaceOptions): Required<Mesh> {
  return heights.call((call, handle) => {
    const given = putMesh(call, mesh);
    const segments = whole("segments", options.segments ?? 1);
    const triangles = trianglesOf(mesh) * segments ** 2;
    if (segments < 1 || triangles > constants.MAX_TRIANGLES) {
      throw new TexqError(`segments is ${segments}; it must be at least 1, and make at most ${constants.MAX_TRIANGLES} triangles`);
    }
    const vertices = (trianglesOf(mesh) * (segments + 1) * (segments + 2)) / 2;
    const bytes = [3 * vertices, 2 * vertices, 3 * vertices, 4 * vertices, 3 * triangles].map((count) => 4 * count);
    const blocks = bytes.map((count) => call.reserve(count));
    const [positions, uvs, normals, tangents, indices] = blocks;
    const how = call.struct("displacement", {
      ...{ segments, scale, positions, uvs, normals, tangents, indices },
      flags: flagsOf({ DISPLACE_KEEP_NORMALS: options.keepNormals }),
      vertex_capacity: vertices,
      triangle_capacity: triangles,
    });
    call.run("displace", handle, call.struct("sampler", samplerFields(options)), given, how);
    const floats = (which: number) => new Float32Array(call.take(blocks[which], bytes[which]));
    return { positions: floats(0), uvs: floats(1), normals: floats(2), tangents: floats(3), indices: new Uint32Array(call.take(indices, bytes[4])) };
  });
}
