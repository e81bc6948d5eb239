// What becomes of files when jobs are stopped, share a folder, or run short of memory or threads.
#include "io/staged_file.h"
#include "tests/support/workspace.h"

#include <boost/algorithm/string/erase.hpp>
#include <unistd.h>

#include <csignal>

namespace texq::test {
namespace {

struct Outputs : Workspace {
    Outputs() { save("in.png", Random(9).image(70, 70, srgb_straight, false)); }

    [[nodiscard]] std::string hidden_files() const { return succeed("find . -name '.texq*'"); }

    // Calls `work` in a child, and returns its wait status.
    template <typename Work> static int in_child(const Work &work) {
        const pid_t child = fork();
        if (child == 0) {
            work();
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return status;
    }

    // The most memory that a command had, in MB.
    [[nodiscard]] int peak_of(const std::string &command) const {
        return std::stoi(
            python("import resource, subprocess\nsubprocess.run('" + command +
                   "', shell=True, check=True)\n"
                   "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)"));
    }
};

// The sanitizers reserve terabytes, and keep what is freed.
boost::test_tools::assertion_result has_a_plain_heap(boost::unit_test::test_unit_id /*test*/) {
#ifdef __SANITIZE_ADDRESS__
    return false;
#else
    return true;
#endif
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(outputs, Outputs)

BOOST_AUTO_TEST_CASE(a_temporary_name_does_not_depend_on_the_process) {
    // Both children start from the same state, and note their names without their ids.
    for (const std::string note : {"first", "second"}) {
        in_child([&] {
            const StagedFile file(folder / "out.png");
            save_bytes(note, boost::erase_all_copy(file.temporary(), std::to_string(getpid())));
        });
    }
    BOOST_TEST(holds(bytes_of("first"), ".tmp"));
    BOOST_TEST(bytes_of("first") != bytes_of("second"));
}

BOOST_AUTO_TEST_CASE(a_link_to_nothing_is_followed) {
    succeed("mkdir there && ln -s there/new.png link.png && texq warp in.png link.png --scale 1");
    BOOST_TEST(same_texels(open("there/new.png"), open("in.png")));
    BOOST_TEST(fails("ln -s loop.png loop.png && texq warp in.png loop.png --scale 1", 1,
                     "symbolic links"));
}

BOOST_AUTO_TEST_CASE(a_replaced_file_keeps_its_mode_and_owner) {
    const std::string job = "texq warp in.png out.tif --scale 1 && stat -c '%a %u %g' out.tif";
    BOOST_TEST(succeed("umask 227 && " + job).starts_with("440 "));
    for (const std::string mode : {"600", "444", "775"}) {
        const std::string before =
            succeed("chmod " + mode + " out.tif; chown 12:34 out.tif; stat -c '%a %u %g' out.tif");
        BOOST_TEST(succeed(job) == before);
    }
}

BOOST_AUTO_TEST_CASE(pipes_are_neither_replaced_nor_waited_on) {
    succeed("mkdir art baked && cp in.png art && mkfifo art/pipe.png baked/in.tx && ln -s "
            "baked/in.tx link.png");
    BOOST_TEST(fails("texq warp in.png link.png --scale 1", 1, "pipe or a device"));
    const Outcome batch = run("timeout 60 texq mip art --out-dir baked --format tx --update");
    BOOST_TEST((batch.status == 1 && holds(batch.err, "2 of 2 files failed")), batch.err);
    BOOST_TEST(succeed("stat -c %F baked/in.tx") == "fifo\n");
}

BOOST_AUTO_TEST_CASE(signals_and_limits_leave_no_temporary_file) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const int status = in_child([&] {
            std::signal(signal, SIG_DFL);
            remove_staged_files_on_signals();
            const StagedFile first(folder / "a.png");
            const StagedFile second(folder / "b.png");
            std::raise(signal);
        });
        BOOST_TEST((WIFSIGNALED(status) && WTERMSIG(status) == signal));
    }
    BOOST_TEST(in_child([] {
                   std::signal(SIGHUP, SIG_IGN);
                   remove_staged_files_on_signals();
                   std::raise(SIGHUP);
               }) == 0);
    for (const std::string kind : {"png", "jpg", "webp", "exr", "tif", "ktx2", "dds"}) {
        BOOST_TEST(fails("ulimit -f 1; texq warp in.png out." + kind + " --scale 1", 1,
                         "cannot write out." + kind));
    }
    BOOST_TEST(hidden_files() == "");
}

BOOST_AUTO_TEST_CASE(update_redoes_a_truncated_output) {
    for (const std::string kind : {"png", "jpg", "webp", "exr", "tx", "ktx2", "dds"}) {
        const std::string name = "out." + kind;
        const bool has_levels = kind != "png" && kind != "jpg" && kind != "webp";
        const std::string job =
            "texq mip in.png --update " + name + (has_levels ? "" : " --levels 1");
        succeed(job);
        BOOST_TEST(holds(run(job).err, "is current"), name);
        const std::string whole = bytes_of(name);
        for (const std::size_t length :
             {whole.size() - 1, whole.size() - 40, whole.size() * 3 / 4}) {
            save_bytes(name, whole.substr(0, length));
            succeed(job);
            BOOST_TEST((bytes_of(name) == whole), name << " of " << length << " bytes");
        }
    }
}

BOOST_AUTO_TEST_CASE(a_batch_shares_its_memory, *boost::unit_test::precondition(has_a_plain_heap)) {
    // Each job needs 21 MB.
    succeed("texq warp in.png 0.dds --scale 1 --size 2048x2048 && for n in 1 2 3 4 5 6 7; do ln -s "
            "0.dds $n.dds; done");
    const std::string job =
        "texq mip ?.dds --out-dir baked --format ktx2 --max-memory 25MB --threads ";
    BOOST_TEST(peak_of(job + "8") < peak_of(job + "1") + 12);
    BOOST_TEST(succeed("cksum baked/* | cut -d ' ' -f 1 | uniq -c | wc -l; ls baked | wc -l") ==
               "1\n8\n");
}

BOOST_AUTO_TEST_CASE(a_job_that_outgrows_its_share_starts_again) {
    succeed("for n in $(seq 12); do cp in.png in$n.png; done");
    // Its output takes 25 times the memory of its input, and only one fits at a time.
    succeed("texq warp in#.png out#.dds --frames 1-12 --scale 5 --max-memory 600KB --threads 6");
    BOOST_TEST(succeed("cksum out*.dds | cut -d ' ' -f 1 | uniq -c | xargs | cut -d ' ' -f 1") ==
               "12\n");
}

BOOST_AUTO_TEST_CASE(too_little_address_space_means_fewer_threads_or_an_error,
                     *boost::unit_test::precondition(has_a_plain_heap)) {
    const std::string job =
        "texq mip in.png out.ktx2 --compress astc-6x6 --levels 1 -q --threads 16";
    const std::string expected = succeed(job + " && cksum out.ktx2");
    // No thread can have such a stack.
    BOOST_TEST(succeed("rm out.ktx2; ulimit -s 2000000; ulimit -v 1000000; " + job +
                       " && cksum out.ktx2") == expected);
    // With less, the system cannot even load it.
    const auto least = static_cast<int>(std::filesystem::file_size(TEXQ_BIN "/texq") >> 20) + 16;
    for (int megabytes = least; megabytes < least + 76; megabytes += 4) {
        const Outcome outcome = run("ulimit -v " + std::to_string(megabytes << 10) + "; " + job);
        BOOST_TEST(
            (outcome.status == 0 || (outcome.status == 1 && holds(outcome.err, "out of memory"))),
            megabytes << " MB: " << outcome.err);
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
