/* Preloaded into a program, it sends that program the signal $INTERRUPT_WITH just after its first call of
 * $INTERRUPT_AT: write (to a file), fsync or rename. The calling thread then waits, so that the signal is handled there. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_flag is_sent = ATOMIC_FLAG_INIT;

static long after(const char *call, long result) {
    if (strcmp(call, getenv("INTERRUPT_AT")) == 0 && !atomic_flag_test_and_set(&is_sent)) {
        kill(getpid(), atoi(getenv("INTERRUPT_WITH")));
        /* An interrupt waits for renaming to end, so there the pause is only a chance to go wrong. */
        for (int left = strcmp(call, "rename") == 0 ? 10 : 3000; left > 0; left--) usleep(10000);
    }
    return result;
}

static const char *writing(int file) {
    struct stat about;
    return fstat(file, &about) == 0 && S_ISREG(about.st_mode) ? "write" : "";
}

ssize_t write(int file, const void *bytes, size_t count) {
    const char *call = writing(file);
    return after(call, REAL(write)(file, bytes, count));
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t at) {
    return after("write", REAL(pwrite64)(file, bytes, count, at));
}

int fsync(int file) { return after("fsync", REAL(fsync)(file)); }

int rename(const char *from, const char *to) { return after("rename", REAL(rename)(from, to)); }
