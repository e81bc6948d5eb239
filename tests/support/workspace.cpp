#include "tests/support/workspace.h"

#include "io/output_files.h"

#include <fstream>

namespace texq::test {

Outcome Workspace::run(const std::string &command) const {
    return {shell("(" + command + ") >.out 2>.err", TEXQ_BIN), bytes_of(".out"), bytes_of(".err")};
}

std::string Workspace::succeed(const std::string &command) const {
    const Outcome outcome = run(command);
    BOOST_REQUIRE_MESSAGE(outcome.status == 0, command << ": " << outcome.err);
    return outcome.out;
}

std::string Workspace::python(const std::string &program) const {
    save_bytes("program.py", program);
    return succeed("'" TEXQ_PYTHON "' program.py");
}

std::string Workspace::first_row(const std::string &arguments, int count) const {
    std::string command = "texq sample --filter nearest --texels " + arguments;
    for (int x = 0; x < count; ++x) {
        command += " --at " + std::to_string(x) + ",0";
    }
    std::string row = succeed(command);
    std::ranges::replace(row, '\n', ' ');
    return row;
}

boost::test_tools::predicate_result Workspace::fails(const std::string &command, int status,
                                                     const std::string &naming) const {
    const Outcome outcome = run(command);
    boost::test_tools::predicate_result result(outcome.status == status && outcome.out.empty() &&
                                               holds(outcome.err, naming) &&
                                               std::ranges::count(outcome.err, '\n') == 1);
    result.message() << command << " exited with " << outcome.status << ": " << outcome.err;
    return result;
}

void Workspace::save(const std::string &name, const Pixels &pixels, const Tags &tags) const {
    OutputFiles files;
    files.write(folder / name, plain_image({pixels}, tags),
                {.container = pixels.format.floating() ? Container::exr : Container::png});
    files.commit();
}

void Workspace::save_bytes(const std::string &name, const std::string &bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
}

Pixels Workspace::open(const std::string &name) const {
    return read_image(folder / name).picture().levels.front();
}

std::string Workspace::bytes_of(const std::string &name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return bytes.str();
}

} // namespace texq::test
