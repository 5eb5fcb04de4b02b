// Loaded into every process of a round with LD_PRELOAD. It counts the calls by which Deskhand changes a file below
// $HOME, across all its processes, and strikes at the one that trap.ts has chosen. strace cannot do this: it counts
// each thread and each kind of call apart, and cannot let half of a write through.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { OFF, KILL, FULL };
enum verdict { PASS, STRIKE, REFUSE };

// The file that $FAULT_TRAP names. trap.ts has the same layout.
static struct { int mode, at, count, pid, torn; char call[236]; } *trap;
static char root[1024];

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

__attribute__((constructor)) static void begin(void) {
  // The commands that Deskhand runs answer for their own writes.
  if (!getenv("FAULT_TRAP") || !getenv("HOME") || strcmp(program_invocation_short_name, "deskhand")) return;
  snprintf(root, sizeof root, "%s/", getenv("HOME"));
  int file = open(getenv("FAULT_TRAP"), O_RDWR);
  void *shared = mmap(NULL, sizeof *trap, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (shared == MAP_FAILED) abort();
  close(file);
  trap = shared;
}

static int is_set(void) { return trap && trap->mode != OFF; }

static int exists(const char *path) { return !faccessat(AT_FDCWD, path, F_OK, AT_SYMLINK_NOFOLLOW); }

static enum verdict judge(const char *name, const char *path, int needs_space) {
  if (!is_set() || strncmp(path, root, strlen(root)) || (trap->mode == FULL && !needs_space)) return PASS;
  int number = __atomic_add_fetch(&trap->count, 1, __ATOMIC_SEQ_CST);
  if (number < trap->at) return PASS;
  if (number > trap->at) return trap->mode == FULL ? REFUSE : PASS;
  snprintf(trap->call, sizeof trap->call, "%s %s", name, path + strlen(root));
  return STRIKE;
}

static enum verdict judge_open_file(const char *name, int file, int needs_space) {
  if (!is_set()) return PASS;
  char link[32], path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return readlink(link, path, sizeof path - 1) < 0 ? PASS : judge(name, path, needs_space);
}

// For a kill, the process stops here, and trap.ts picks the victims. Gives whether the call must fail.
static int fails(enum verdict verdict) {
  if (verdict == PASS) return 0;
  int is_full = trap->mode == FULL;
  if (verdict == STRIKE) trap->pid = getpid();
  if (verdict == STRIKE && !is_full) raise(SIGSTOP);
  errno = ENOSPC;
  return is_full;
}

// A write that is struck gets half of its bytes through. A position below 0 is the file's own.
static ssize_t put(int file, const void *bytes, size_t size, off_t position) {
  enum verdict verdict = size ? judge_open_file("write", file, 1) : PASS;
  size_t part = verdict == STRIKE ? size / 2 : size;
  if (verdict == REFUSE || part < (size > 0)) return fails(verdict) ? -1 : put(file, bytes, size, position);
  ssize_t done = position < 0 ? REAL(write)(file, bytes, part) : REAL(pwrite64)(file, bytes, part, position);
  if (verdict != STRIKE) return done;
  trap->torn = 1;
  fails(verdict);
  return done;
}

ssize_t write(int file, const void *bytes, size_t size) { return put(file, bytes, size, -1); }
ssize_t pwrite(int file, const void *bytes, size_t size, off_t position) { return put(file, bytes, size, position); }
ssize_t pwrite64(int file, const void *bytes, size_t size, off_t position) { return put(file, bytes, size, position); }

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  int creates = is_set() && (flags & O_CREAT) && !exists(path);
  if ((creates || (flags & O_TRUNC)) && fails(judge("open", path, creates))) return -1;
  return REAL(open64)(path, flags, mode);
}
int open(const char *path, int flags, ...) __attribute__((alias("open64")));

#define AT_PATH(name, parameters, arguments, is_change, needs_space) \
  int name parameters { return is_set() && (is_change) && fails(judge(#name, path, needs_space)) ? -1 : REAL(name) arguments; }
#define AT_FILE(type, name, parameters, arguments, needs_space) \
  type name parameters { return fails(judge_open_file(#name, file, needs_space)) ? -1 : REAL(name) arguments; }

AT_PATH(mkdir, (const char *path, mode_t mode), (path, mode), !exists(path), 1)
AT_PATH(symlink, (const char *target, const char *path), (target, path), 1, 1)
AT_PATH(rename, (const char *from, const char *path), (from, path), 1, 0)
AT_PATH(chmod, (const char *path, mode_t mode), (path, mode), 1, 0)
AT_PATH(unlink, (const char *path), (path), exists(path), 0)
AT_PATH(remove, (const char *path), (path), exists(path), 0)
AT_PATH(rmdir, (const char *path), (path), exists(path), 0)
AT_FILE(int, unlinkat, (int file, const char *name, int flags), (file, name, flags), 0)
AT_FILE(ssize_t, writev, (int file, const struct iovec *parts, int count), (file, parts, count), 1)
AT_FILE(int, ftruncate64, (int file, off_t size), (file, size), 0)
AT_FILE(int, fsync, (int file), (file), 0)
AT_FILE(int, fdatasync, (int file), (file), 0)
