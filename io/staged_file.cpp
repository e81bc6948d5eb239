#include "io/staged_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <random>
#include <sstream>

namespace texq {

namespace {

constexpr std::array ending_signals{SIGABRT, SIGBUS,  SIGSEGV, SIGHUP, SIGINT,
                                    SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

std::atomic_flag names_in_use;
std::list<std::string> staged_names;

sigset_t ending_set() {
    sigset_t set{};
    sigemptyset(&set);
    for (const int signal : ending_signals) {
        sigaddset(&set, signal);
    }
    return set;
}

// A signal's handler takes it too, so its holder must not be interrupted, and must not allocate.
class NamesLock {
  public:
    NamesLock() {
        const sigset_t ending = ending_set();
        pthread_sigmask(SIG_BLOCK, &ending, &before_);
        while (names_in_use.test_and_set(std::memory_order_acquire)) {
            sched_yield();
        }
    }
    ~NamesLock() {
        names_in_use.clear(std::memory_order_release);
        pthread_sigmask(SIG_SETMASK, &before_, nullptr);
    }
    NamesLock(const NamesLock &) = delete;
    NamesLock &operator=(const NamesLock &) = delete;

  private:
    sigset_t before_{};
};

void remove_and_end(int signal) {
    const NamesLock lock;
    for (const std::string &name : staged_names) {
        unlink(name.c_str());
    }
    // The process ends with the lock held, so that no thread makes another file.
    sigset_t only{};
    sigemptyset(&only);
    sigaddset(&only, signal);
    std::signal(signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(signal);
    // The first process of a container does not get signals that have no handler.
    _exit(128 + signal);
}

std::string random_name() {
    std::random_device source;
    std::ostringstream name;
    name << ".texq-" << std::hex << source() << source() << source() << ".tmp";
    return name.str();
}

// Renaming onto a link would replace the link instead of the file that it points to.
std::filesystem::path behind_links(std::filesystem::path path) {
    // This refuses a loop.
    std::ignore = status(path);
    while (is_symlink(path)) {
        path = path.parent_path() / read_symlink(path);
    }
    return path;
}

} // namespace

StagedFile::StagedFile(const std::filesystem::path &path) : target_(behind_links(path)) {
    const std::filesystem::file_status replaced = status(path);
    if (is_directory(replaced)) {
        throw std::system_error(EISDIR, std::generic_category());
    }
    if (is_other(replaced)) {
        throw std::runtime_error("it is a pipe or a device, not a regular file");
    }
    std::list<std::string> made{target_.parent_path() / random_name()};
    name_ = made.begin();
    int failure = 0;
    {
        const NamesLock lock;
        // What replaces a private file is private from the start.
        const int file = open(name_->c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              exists(replaced) ? 0600 : 0666);
        failure = file < 0 ? errno : 0;
        if (file >= 0) {
            // Writers open it again, whatever the umask.
            struct stat fresh{};
            fstat(file, &fresh);
            new_mode_ = fresh.st_mode & ACCESSPERMS;
            fchmod(file, new_mode_ | S_IRUSR | S_IWUSR);
            close(file);
            staged_names.splice(staged_names.end(), made);
        }
    }
    if (failure != 0) {
        throw std::system_error(failure, std::generic_category());
    }
}

StagedFile::~StagedFile() {
    unlink(name_->c_str());
    std::list<std::string> gone;
    const NamesLock lock;
    gone.splice(gone.end(), staged_names, name_);
}

void StagedFile::take_over_mode() const {
    struct stat replaced{};
    if (stat(target_.c_str(), &replaced) != 0) {
        chmod(name_->c_str(), new_mode_);
        return;
    }
    // Only root may give a file away, but others may keep its group.
    const bool same_group = chown(name_->c_str(), replaced.st_uid, replaced.st_gid) == 0 ||
                            chown(name_->c_str(), static_cast<uid_t>(-1), replaced.st_gid) == 0;
    chmod(name_->c_str(), replaced.st_mode & (same_group ? ALLPERMS : ACCESSPERMS));
}

void StagedFile::commit(const std::list<StagedFile> &files) {
    for (const StagedFile &file : files) {
        file.take_over_mode();
    }
    auto file = files.begin();
    int failure = 0;
    {
        // A signal waits until all are in place.
        const NamesLock lock;
        while (file != files.end() && rename(file->name_->c_str(), file->target_.c_str()) == 0) {
            ++file;
        }
        failure = errno;
    }
    if (file != files.end()) {
        throw std::system_error(failure, std::generic_category(),
                                "cannot write " + file->target_.string());
    }
}

void remove_staged_files_on_signals() {
    std::signal(SIGXFSZ, SIG_IGN);
    struct sigaction handled{};
    handled.sa_handler = remove_and_end;
    handled.sa_mask = ending_set();
    for (const int signal : ending_signals) {
        if (struct sigaction before{};
            sigaction(signal, nullptr, &before) == 0 && before.sa_handler == SIG_DFL) {
            sigaction(signal, &handled, nullptr);
        }
    }
}

} // namespace texq
