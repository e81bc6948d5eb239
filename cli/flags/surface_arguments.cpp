// The flags of the subcommands for meshes and their maps.
#include "cli/flags/grammar.h"
#include "common/vector3.h"

namespace texq::cli {

namespace {

using Flags = std::vector<CLI::Option *>;

Flags in_group(const char *name, Flags flags) {
    for (CLI::Option *flag : flags) {
        flag->group(name);
    }
    return flags;
}

CLI::Option *green_down(Grammar &grammar, Options &options) {
    return grammar.app.add_flag("--green-down", options.green_down,
                                "The normal map's green points down, as in Direct3D");
}

Flags define_camera(Grammar &grammar, ViewOptions &view) {
    CLI::Option *const orbit = grammar.flag(
        "--orbit", "RIGHT,UP", "Degrees round the target from its front, +z; by default 30,20",
        [&](const FlagText &text) {
            std::ranges::copy(text.finite_numbers(2, "two angles, such as 30,20"),
                              view.orbit.begin());
        });
    CLI::Option *const eye = grammar.flag("--eye", "X,Y,Z", "Where the camera is, with y up",
                                          [&](const FlagText &text) { view.eye = text.triple(); });
    return in_group(
        "Camera",
        {orbit, eye->excludes(orbit),
         grammar.flag("--target", "X,Y,Z", "What it looks at; by default the mesh's middle",
                      [&](const FlagText &text) { view.target = text.triple(); }),
         grammar.flag("--fov", "DEG", "From the top edge to the bottom; by default 40",
                      [&](const FlagText &text) {
                          view.degrees = text.finite_number();
                          if (view.degrees <= 0 || view.degrees >= 180) {
                              text.refuse("an angle between 0 and 180");
                          }
                      })});
}

Flags define_light(Grammar &grammar, Options &options) {
    ViewOptions &view = options.view;
    return in_group(
        "Light",
        {grammar.flag("--light", "X,Y,Z",
                      "The direction to it; by default above and left of the camera",
                      [&](const FlagText &text) {
                          view.light = text.triple();
                          if (dot(as_vector(*view.light), as_vector(*view.light)) == 0) {
                              text.refuse("a direction");
                          }
                      }),
         grammar.flag(
             "--ambient", "SHARE", "Light from all round, 0 to 1; by default 0.15",
             [&](const FlagText &text) { view.ambient = static_cast<float>(text.share()); }),
         grammar.app.add_option("--normals", options.normals, "A normal map in tangent space")
             ->type_name("FILE"),
         green_down(grammar, options)->needs("--normals")});
}

void define_relief(Grammar &grammar, Options &options) {
    CLI::Option *const heights =
        grammar.app
            .add_option("--heights", options.heights, "A height map, in which white is high")
            ->type_name("FILE");
    CLI::Option *const parallax =
        grammar.flag("--parallax", "S", "Shift the texture as if white stood S map widths high",
                     [&](const FlagText &text) { options.parallax = text.share(); });
    CLI::Option *const displace =
        grammar.flag("--displace", "S", "Move the surface out by S of the mesh's units at white",
                     [&](const FlagText &text) { options.displace = text.finite_number(); });
    CLI::Option *const subdivide = grammar.flag(
        "--subdivide", "N", "Pieces along each edge; by default for half a million triangles",
        [&](const FlagText &text) { options.subdivide = text.whole_number(1, 4096); });
    in_group("Relief", {heights, parallax->needs(heights)->excludes(displace),
                        displace->needs(heights), subdivide->needs(displace)});
}

} // namespace

void define_render(Grammar grammar, Options &options) {
    grammar.app.add_option("MESH", options.mesh, "An OBJ file, or plane, cube or sphere")
        ->type_name("")
        ->required();
    grammar.output();
    grammar.file("--texture")->type_name("FILE");
    grammar.flag("--size", "WxH", "By default 1024x768, or with --2d the texture's",
                 [&](const FlagText &text) { options.size = text.size(); });
    grammar.flag("--background", "V[,V...]", "Where there is no mesh, as for --border",
                 [&](const FlagText &text) { options.background = text.colour(); });
    CLI::Option *const unlit =
        grammar.app.add_flag("--unlit", options.unlit, "Draw the texture's own colours");
    CLI::Option *const two_d = grammar.app.add_flag(
        "--2d", options.two_d, "A mesh warp: x and y are pixels from the top left; unlit");
    CLI::Option *const stmap = grammar.app.add_flag(
        "--stmap", options.stmap, "Write the picture's ST-map as EXR, in place of a texture");
    grammar.reading();
    grammar.running();
    grammar.reducing();
    for (CLI::Option *flag : define_camera(grammar, options.view)) {
        flag->excludes(two_d);
    }
    for (CLI::Option *flag : define_light(grammar, options)) {
        flag->excludes(unlit, two_d, stmap);
    }
    define_relief(grammar, options);
    two_d->excludes("--heights");
    stmap->excludes("--texture", "--parallax", "--background", "--type", "--compress", "--color",
                    "--alpha", "--channels");
    grammar.sampler("By default anisotropic", "wrap where the UVs leave 0 to 1, or else clamp");
}

void define_normals(Grammar grammar, Options &options) {
    grammar.file("HEIGHT")->required();
    grammar.output();
    grammar.flag("--scale", "S", "How high white stands, in widths of the image; by default 0.02",
                 [&](const FlagText &text) { options.scale = text.finite_number(); });
    green_down(grammar, options);
    grammar.addressing("clamp");
    grammar.channels();
    grammar.nonfinite();
    grammar.running();
}

} // namespace texq::cli
