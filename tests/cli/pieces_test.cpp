// Jobs that do not fit --max-memory, against the same jobs in memory.
#include "tests/support/workspace.h"

#include <boost/algorithm/string/replace.hpp>

namespace texq::test {
namespace {

struct Pieces : Workspace {
    Pieces() {
        succeed(
            "texq demo landscape photo.png -q && texq resize photo.png in.tif --size 701x467 -q");
    }

    // @ stands for the output's name, less its extension.
    void same_in_pieces(const std::string &command, const std::string &extension,
                        const std::string &limit = "400KB") const {
        BOOST_TEST_CONTEXT(command) {
            const auto job = [&](const std::string &name) {
                return "texq " + boost::replace_all_copy(command, "@", name + extension);
            };
            const Outcome whole = run(job("whole"));
            const Outcome pieces = run(job("pieces") + " --max-memory " + limit);
            BOOST_TEST(whole.status == 0);
            BOOST_TEST(pieces.err == whole.err);
            BOOST_TEST((bytes_of("pieces" + extension) == bytes_of("whole" + extension)));
        }
    }

    // In MB.
    [[nodiscard]] int peak_of(const std::string &arguments) const {
        return std::stoi(python("import os, subprocess\n"
                                "job = subprocess.Popen('exec texq " +
                                arguments +
                                " >/dev/null', shell=True)\n"
                                "_, status, usage = os.wait4(job.pid, 0)\n"
                                "print(usage.ru_maxrss >> 10 if status == 0 else 99999)"));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(pieces, Pieces)

BOOST_AUTO_TEST_CASE(each_command_writes_the_same_file) {
    succeed("texq stmap flat.exr --size 500x400 && texq warp flat.exr map.exr --rotate 10 --scale "
            "1.3 --address clamp -q");
    BOOST_TEST(fails("texq info in.tif --max-memory 400KB", 1, "--max-memory"));
    for (const char *extension : {".tif", ".exr"}) {
        for (const char *command :
             {"warp in.tif @ --rotate 30 --filter bilinear",
              "warp in.tif @ --rotate 7 --scale 0.3 --address wrap --kernel lanczos3",
              "warp in.tif @ --scale 0.7 --filter sharp",
              "warp in.tif @ --corners 300,100,400,100,700,467,0,467 --region 100,90,600,300",
              "warp in.tif @ --corners 30,10,400,90,380,400,9,300 --over in.tif",
              "resize in.tif @ --width 900", "resize in.tif @ --size 500x500 --fit pad --border 9",
              "resize in.tif @ --size 333x90 --fit cover", "remap in.tif map.exr @", "mip in.tif @",
              "mip in.tif @ --kernel kaiser --address wrap --swizzle bgr",
              "mip in.tif @ --normal-map --flip-green"}) {
            same_in_pieces(command, extension);
        }
    }
}

BOOST_AUTO_TEST_CASE(any_layout_of_exr_or_tiff_will_do) {
    const std::vector<std::pair<std::string, std::string>> inputs{
        {"--scanline", "strips.tif"},
        {"--scanline --planarconfig separate --attrib tiff:RowsPerStrip 467 --compression lzw",
         "planes.tif"},
        {"--tile 48 32 --planarconfig separate -d uint16", "tiles.tif"},
        {"--tile 512 304 -d uint16", "large.tif"},
        {"--tile 300 250 -d float", "large.exr"},
        {"--scanline --compression jpeg", "jpeg.tif"},
        {"--ch R,G,B,A=G --tile 64 64", "associated.tif"},
        {"--ch R,G,B,A=G --attrib oiio:UnassociatedAlpha 1 --scanline", "straight.tif"},
        {"--mulc 1.0000001 -d double --tile 64 64", "double.tif"},
        {"--scanline --compression piz", "piz.exr"},
        {"--scanline --compression dwab --origin +20-30 --fullsize 650x400+0+0", "overscan.exr"},
        {"--tile 50 70 --origin +20+30 --fullsize 800x600+0+0 -d float", "padded.exr"},
        {"--ch R,G,B,Z=R,id=G -d half -d Z=float -d id=uint --tile 64 64", "layers.exr"},
        {"--dup --ch Z=R --attrib name depth --siappend --scanline", "parts.exr"}};
    for (const auto &[flags, name] : inputs) {
        succeed("oiiotool in.tif " + flags + " -o " + name);
        for (const char *command :
             {"warp IN @ --rotate 20 --scale 0.6", "resize IN @ --width 401", "mip IN @"}) {
            same_in_pieces(boost::replace_all_copy(std::string(command), "IN", name),
                           name.substr(name.size() - 4));
        }
    }
    succeed("maketx in.tif -o chain.tx && texq mip in.tif chain.exr --kernel mitchell -q");
    same_in_pieces("warp chain.tx @ --scale 0.2", ".tif");
    same_in_pieces("warp chain.exr @ --scale 0.2", ".tif");
    same_in_pieces("resize layers.exr @ --width 300 --channels B,R", ".tif");
}

BOOST_AUTO_TEST_CASE(other_formats_need_only_fit_by_themselves) {
    same_in_pieces("resize in.tif @ --width 200", ".png");
    same_in_pieces("mip in.tif @ --max-size 128", ".ktx2");
    same_in_pieces("mip in.tif @ --pow2", ".tx");
    succeed("texq resize in.tif small.png --width 100 -q");
    same_in_pieces("resize small.png @ --width 1000", ".exr");
    BOOST_TEST(fails("texq resize in.tif out.png --width 700 --max-memory 400KB", 1,
                     "cannot write out.png"));
    BOOST_TEST(fails("texq resize photo.png out.tif --width 70 --max-memory 400KB", 1,
                     "only EXR and TIFF"));
    succeed("oiiotool in.tif --ch R,G,B,A=G -o leaf.tif");
    BOOST_TEST(fails("texq mip leaf.tif out.tx --coverage 0.5 --max-memory 400KB", 1,
                     "--coverage cannot be done in pieces"));
}

BOOST_AUTO_TEST_CASE(warnings_and_repairs_are_the_same) {
    save("wild.exr", Random(3).image(300, 260, {TEXQ_TYPE_FLOAT, 3}, true));
    succeed("oiiotool wild.exr --tile 32 32 -o tiles.exr");
    same_in_pieces("warp tiles.exr @ --scale 0.4 --type half", ".exr");
    same_in_pieces("resize wild.exr @ --width 250 --type u8", ".tif");
    same_in_pieces("warp tiles.exr @ --rotate 3 --fix-nonfinite", ".exr");
    same_in_pieces("mip wild.exr @ --fix-nonfinite", ".tx");
    same_in_pieces("remap in.tif tiles.exr @", ".tif");
    BOOST_TEST(run("texq mip tiles.exr out.tx --max-memory 400KB").err ==
               run("texq mip tiles.exr out.tx").err);
}

BOOST_AUTO_TEST_CASE(batches_and_sequences_take_turns) {
    succeed("mkdir art && for n in 1 2 3; do cp in.tif art/$n.tif; done && "
            "texq mip art --out-dir whole --format tx -q && "
            "texq mip art --out-dir made/pieces --format tx --max-memory 400KB --threads 3 -q && "
            "diff -r whole made/pieces && "
            "texq stmap map.exr --size 400x300 && texq remap art/1.tif map.exr one.tif -q && "
            "texq remap 'art/#.tif' map.exr 'out#.tif' --frames 1-3 --max-memory 400KB -q");
    BOOST_TEST((bytes_of("out3.tif") == bytes_of("one.tif")));
}

BOOST_AUTO_TEST_CASE(samples_and_regions_read_only_what_they_reach) {
    save("same.png", Random(4).image(701, 467, {TEXQ_TYPE_U8, 3, TEXQ_COLOR_SRGB}, false));
    succeed("texq warp same.png in.tif --rotate 0 -q && texq mip in.tif chain.exr -q");
    const std::string points = " --at 0.1,0.1 --at 0.2,0.1,0.5 -q";
    const std::string region = " --rotate 1 --region 10,10,64,64 -q";
    const std::string expected =
        succeed("texq warp same.png whole.png" + region + " && texq sample same.png" + points);
    const std::string from_chain = succeed("texq sample chain.exr --at 0.1,0.1");
    for (const auto &[name, eighths] : {std::pair("in.tif", 7), std::pair("chain.exr", 5)}) {
        std::string bytes = bytes_of(name);
        std::fill_n(bytes.begin() + std::ssize(bytes) * eighths / 8, bytes.size() / 16, '\xEE');
        save_bytes(name, bytes);
        BOOST_TEST(
            fails(std::string("texq warp ") + name + " out.tif --rotate 1 --max-memory 400KB", 1,
                  std::string("texq: cannot read ") + name));
    }
    BOOST_TEST(succeed("texq warp in.tif part.png" + region + " && texq sample in.tif" + points) ==
               expected);
    BOOST_TEST((open("part.png") == open("whole.png")));
    BOOST_TEST(succeed("texq sample chain.exr --at 0.1,0.1") == from_chain);
}

BOOST_AUTO_TEST_CASE(a_scanline_file_that_does_not_fit_can_be_sampled) {
    succeed("oiiotool in.tif --scanline -o rows.exr");
    const std::string sample = "texq sample rows.exr --at 0.9,0.9 --at 0.3,0.4,3.5";
    BOOST_TEST(succeed(sample + " --max-memory 400KB") == succeed(sample));
}

BOOST_AUTO_TEST_CASE(a_full_disk_or_an_interrupt_leaves_nothing_behind) {
    succeed("oiiotool in.tif --scanline -o rows.tif && mkdir out");
    for (const char *files : {"in.tif out/a.tif", "in.tif out/a.exr", "rows.tif out/a.tif"}) {
        BOOST_TEST(fails(std::string("ulimit -f 20 && texq warp ") + files +
                             " --rotate 3 --max-memory 400KB",
                         1, "File too large"));
    }
    const std::string stopped = python(
        "import os, signal, subprocess, time\n"
        "job = subprocess.Popen('texq resize rows.tif out/vast.tif --size 200000x200000 "
        "--max-memory 64MB'.split())\n"
        "while not any(each.stat().st_size for each in os.scandir('out')): time.sleep(0.01)\n"
        "job.send_signal(signal.SIGTERM)\n"
        "print(job.wait(), os.listdir('out'))");
    BOOST_TEST(stopped == "-15 []\n");
}

BOOST_AUTO_TEST_CASE(a_terminal_shows_progress) {
    const std::string shown =
        python("import pty\n"
               "pty.spawn('texq warp in.tif out.tif --rotate 3 --max-memory 400KB'.split())");
    BOOST_TEST(holds(shown, "working in pieces: 0%"));
    BOOST_TEST(holds(shown, "working in pieces: 100%"));
}

// A sanitizer's own memory would count.
#ifndef __SANITIZE_ADDRESS__
BOOST_AUTO_TEST_CASE(memory_stays_small) {
    BOOST_TEST(peak_of("warp in.tif large.tif --matrix 1,0,0,0,1,0 --size 16384x4096 --address "
                       "wrap --max-memory 32MB") < 80);
    BOOST_TEST(peak_of("mip large.tif large.tx --max-memory 32MB") < 80);
    BOOST_TEST(peak_of("resize large.tif small.png --width 160 --max-memory 32MB") < 80);
    BOOST_TEST(peak_of("warp large.tif small.png --scale 0.01 --region 0,0,64,32") < 100);
    succeed("yes 0.25,0.75,1 | head -n 1000000 >points.csv");
    BOOST_TEST(peak_of("sample large.tx --coords points.csv") < 60);
}

BOOST_AUTO_TEST_CASE(memory_stays_small_on_many_threads) {
    const std::string limits = " --max-memory 32MB --threads 64";
    BOOST_TEST(peak_of("warp in.tif wide.exr --matrix 1,0,0,0,1,0 --size 8192x2048 --address wrap "
                       "--type float" +
                       limits) < 100);
    BOOST_TEST(peak_of("mip wide.exr mips.exr" + limits) < 100);
}
#endif

BOOST_AUTO_TEST_CASE(a_long_table_is_answered_in_order) {
    std::string table = "Points\r\nV;U\r\n";
    for (int row = 0; row < 70000; ++row) {
        table += "0,5;" + std::to_string(row % 701) + ",5\r\n";
    }
    save_bytes("long.csv", table + "0,5;oops\r\n");
    BOOST_TEST(holds(run("texq sample in.tif --coords long.csv").err, "line 70003 has 'oops'"));
    save_bytes("long.csv", table);
    BOOST_TEST(
        succeed("cat long.csv | texq sample in.tif --coords /dev/stdin --texels --query index | "
                "awk -F, '$1 == (NR - 1) % 701 { ++right } END { print right }'") == "70000\n");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
