// Files that are written under temporary names, and take their real ones only when all are whole.
#pragma once

#include <filesystem>
#include <list>
#include <string>

namespace texq {

class StagedFile {
  public:
    // Makes an empty file beside `path`, under a name that no other process has. It refuses to
    // stand in for anything but a regular file.
    explicit StagedFile(const std::filesystem::path &path);
    ~StagedFile();
    StagedFile(const StagedFile &) = delete;
    StagedFile &operator=(const StagedFile &) = delete;

    [[nodiscard]] const std::string &temporary() const { return *name_; }

    // Each takes the place, the mode and if allowed the owner of the file that it replaces.
    static void commit(const std::list<StagedFile> &files);

  private:
    void take_over_mode() const;

    std::filesystem::path target_;
    std::list<std::string>::iterator name_;
    unsigned new_mode_ = 0; // as the umask gave it
};

// From now on, a signal that ends the process first removes them, and a write past the limit on a
// file's size is an error. Signals that are ignored or handled stay so.
void remove_staged_files_on_signals();

} // namespace texq
