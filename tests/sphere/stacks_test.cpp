// Arrays, directions and comparisons.
#include "common/float_control.h"
#include "corpus/library_engine.h"
#include "corpus/sphere_jobs.h"
#include "tests/support/calls.h"
#include "tests/support/reference_engine.h"

namespace texq::test {

BOOST_AUTO_TEST_SUITE(stacks)

BOOST_AUTO_TEST_CASE(every_back_end_agrees_with_the_reference) {
    std::uint32_t seed = 0;
    for (const auto jobs :
         {arrays, directions, directions, reprojections, reprojections, lighting}) {
        for (const TexelFormat &format : all_formats()) {
            const auto run = [&, own = ++seed](Engine &engine) {
                Random random(own);
                return jobs(engine, {1, 1, format}, random);
            };
            const Pictures expected = run(*reference_engine());
            for (const ContextHandle &context : all_contexts()) {
                const Pictures actual = run(*library_engine(context.get(), float_control::usual));
                for (std::size_t job = 0; job < expected.size(); ++job) {
                    BOOST_TEST_INFO_SCOPE(texq_context_backend(context.get())
                                          << ", seed " << seed << ", job " << job << ", "
                                          << describe(format));
                    BOOST_TEST(same_texels(actual[job], expected[job]));
                }
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace texq::test
