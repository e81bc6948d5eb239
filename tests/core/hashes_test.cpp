// The committed hashes are the scalar reference's, so a back end that gives them is held to it.
#include "common/float_control.h"
#include "corpus/verify.h"
#include "io/shared/sha256.h"
#include "tests/support/reference_engine.h"
#include "tests/support/workspace.h"

#include <sstream>

namespace texq::test {

BOOST_AUTO_TEST_SUITE(hashes)

BOOST_AUTO_TEST_CASE(the_reference_gives_the_committed_ones) {

    for (const Section &section : sections()) {
        BOOST_TEST(sha256_of(section.run(*reference_engine())) == section.sha256);
    }
}

BOOST_AUTO_TEST_CASE(every_back_end_gives_them) {
    const auto [status, report, error] = Workspace().run("texq verify");
    BOOST_TEST(status == 0, report + error);
    BOOST_TEST(holds(report, "wasm      all             skipped"));
    for (const std::string backend : usable_backends()) {
        BOOST_TEST(holds(report, backend + std::string(10 - backend.size(), ' ') + "sampling"));
    }
}

BOOST_AUTO_TEST_CASE(another_hash_fails) {
    Section changed = sections()[1];
    changed.sha256 = sections()[0].sha256;
    std::ostringstream report;
    BOOST_TEST(!verify(texq_backend_name(0), {&changed, 1}, sha256_of, report));
    BOOST_TEST(holds(report.str(), "DIFFERS"));
}

BOOST_AUTO_TEST_CASE(the_callers_float_modes_are_given_back) {
    constexpr unsigned changed =
        float_control::usual | float_control::flush_to_zero | float_control::round_up;
    const ScopedFloatControl modes(changed);
    Matrix matrix{};
    check(texq_rotation(17, 0, 0, 0, 0, matrix.data()));
    BOOST_TEST((float_control::read() & ~float_control::sticky_flags) == changed);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
