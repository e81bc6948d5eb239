"""The project's own lint: the order of includes, and references to the manual."""

import unittest

from tools.lint import layers, references

PAGES = {"docs/sums.md": "# Sums\n\n## Half `results`\n\n```sh\n# Not a heading\n```\n"}


def faults_of(path, included):
    return list(layers.faults({included: "", path: f'#include "{included}"\n'}))


class Layers(unittest.TestCase):
    def test_an_include_may_go_to_an_earlier_folder_or_a_used_tree(self):
        for path, included in (
            ("runtime/warp/a.cpp", "runtime/sample/b.h"),
            ("runtime/gpu/a.cpp", "runtime/gpu/b.h"),
            ("runtime/api.cpp", "runtime/mesh/b.h"),
            ("cli/job/a.cpp", "io/b.h"),
            ("tests/gpu/a.cpp", "runtime/gpu/b.h"),
        ):
            self.assertEqual(faults_of(path, included), [])

    def test_any_other_is_named(self):
        for path, included in (
            ("runtime/sample/a.cpp", "runtime/warp/b.h"),
            ("runtime/api.cpp", "runtime/gpu/b.h"),
            ("runtime/core/a.cpp", "generators/math/b.h"),
            ("runtime/unlisted/a.cpp", "runtime/core/b.h"),
            ("io/image/a.cpp", "io/b.h"),
            ("tests/reference/a.cpp", "runtime/core/b.h"),
        ):
            (fault,) = faults_of(path, included)
            self.assertIn(f"{path} includes {included}", fault)

    def test_a_relative_path_is_no_way_round(self):
        (fault,) = layers.faults({"runtime/core/a.cpp": '#include "../warp/b.h"\n'})
        self.assertIn("../warp/b.h", fault)

    def test_angle_brackets_are_no_way_round(self):
        text = "#include <runtime/warp/b.h>\n#include <sys/mman.h>\n"
        (fault,) = layers.faults({"runtime/warp/b.h": "", "runtime/core/a.cpp": text})
        self.assertIn("runtime/warp/b.h", fault)

    def test_a_crowded_folder_is_named(self):
        (fault,) = layers.faults({f"io/image/{number}.h": "" for number in range(21)})
        self.assertIn("io/image/ has 21", fault)


class References(unittest.TestCase):
    def test_a_comment_cites_a_section_that_has_moved(self):
        comment = '// See "Sums" and "Not a\n// heading" in docs/sums.md.\n'
        (fault,) = references.bad_citations({"a.h": comment}, PAGES)
        self.assertIn('"Not a heading"', fault)

    def test_a_comment_names_a_file_that_has_moved(self):
        comment = "// See docs/sums.md, docs/moved.md, <other/library.h> and share/docs/a.md.\n"
        (fault,) = references.bad_paths({"a.h": comment}, PAGES)
        self.assertIn("names docs/moved.md,", fault)

    def test_a_page_links_to_nothing(self):
        links = "[a](docs/sums.md#half-results) [b](docs) [c](docs/sums.md#gone) [d](absent.md)"
        pages = {**PAGES, "README.md": links}
        section, file = references.bad_links(pages, pages)
        self.assertIn("#gone", section)
        self.assertIn("absent.md", file)


if __name__ == "__main__":
    unittest.main()
