// Runs kernels on the CPU. `run.ts` compiles them, with a table of them, and links them with this.
//
// The input has a dispatch for each kernel: three workgroup counts, three sizes, the number of buffers, and the length
// and bytes of each. The file that the argument names gets, for each kernel, the signal that ended it or 0, and the
// bytes of its buffers. Every number is 32 bits.
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include "include/runner"

using namespace _runner;

namespace {

const size_t PAGE = 4096;
const size_t STACK_SIZE = 8 << 20;
const unsigned MOST_SECONDS = 20;
const unsigned MOST_BUFFERS = 64;

struct Dispatch {
  unsigned groups[3], size[3], bufferCount;
};

/// An invocation, which is a coroutine so that it can wait at a barrier.
struct Lane {
  ucontext_t context;
  Invocation invocation;
  bool isDone;
};

Kernel kernel;
char* buffers[MOST_BUFFERS];
ucontext_t scheduler;
Lane* current;

char* allocate(size_t size, int sharing) {
  return (char*)mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

/// Memory that a child process shares. It ends, as nearly as its alignment allows, where an access would crash.
char* allocateBuffer(size_t size) {
  size_t pages = (size + PAGE - 1) / PAGE * PAGE;
  char* end = allocate(pages + PAGE, MAP_SHARED) + pages;
  mprotect(end, PAGE, PROT_NONE);
  return end - (size + 15) / 16 * 16;
}

void runLane() {
  kernel(current->invocation, buffers);
  current->isDone = true;
}

void place(unsigned index, const unsigned (&extent)[3], unsigned (&position)[3]) {
  for (int axis = 0; axis < 3; index /= extent[axis++]) position[axis] = index % extent[axis];
}

Invocation invocationAt(const Dispatch& dispatch, unsigned group, unsigned index) {
  Invocation at;
  at.thread_index_in_threadgroup[0] = index;
  place(index, dispatch.size, at.thread_position_in_threadgroup);
  place(group, dispatch.groups, at.threadgroup_position_in_grid);
  for (int axis = 0; axis < 3; axis++) {
    at.threadgroups_per_grid[axis] = dispatch.groups[axis];
    at.thread_position_in_grid[axis] =
        at.threadgroup_position_in_grid[axis] * dispatch.size[axis] + at.thread_position_in_threadgroup[axis];
  }
  return at;
}

void runGroups(const Dispatch& dispatch) {
  unsigned count = dispatch.size[0] * dispatch.size[1] * dispatch.size[2];
  Lane* lanes = (Lane*)allocate(count * sizeof(Lane), MAP_PRIVATE);
  char* stacks = allocate(count * STACK_SIZE, MAP_PRIVATE);
  for (unsigned group = 0; group < dispatch.groups[0] * dispatch.groups[1] * dispatch.groups[2]; group++) {
    for (unsigned i = 0; i < count; i++) {
      Lane& lane = lanes[i];
      lane.invocation = invocationAt(dispatch, group, i);
      lane.isDone = false;
      getcontext(&lane.context);
      lane.context.uc_stack.ss_sp = stacks + i * STACK_SIZE;
      lane.context.uc_stack.ss_size = STACK_SIZE;
      lane.context.uc_link = &scheduler;
      makecontext(&lane.context, runLane, 0);
    }
    // Each round takes every invocation to its next barrier, or to its end.
    for (unsigned left = count; left > 0;) {
      for (current = lanes; current < lanes + count; current++) {
        if (current->isDone) continue;
        swapcontext(&scheduler, &current->context);
        left -= current->isDone;
      }
    }
  }
}

/// A process of its own keeps one kernel's crash from the others.
unsigned runApart(const Dispatch& dispatch) {
  if (fork() == 0) {
    alarm(MOST_SECONDS);
    runGroups(dispatch);
    _exit(0);
  }
  int status;
  wait(&status);
  return WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

void _runner::meet() { swapcontext(&current->context, &scheduler); }

void _runner::scribble(void* memory, size_t size) {
  if (current->invocation.thread_index_in_threadgroup[0] == 0) memset(memory, 0xcd, size);
}

int main(int, char** arguments) {
  FILE* output = fopen(arguments[1], "wb");
  Dispatch dispatch;
  for (int next = 0; fread(&dispatch, sizeof dispatch, 1, stdin) == 1; next++) {
    unsigned sizes[MOST_BUFFERS];
    for (unsigned i = 0; i < dispatch.bufferCount; i++) {
      fread(&sizes[i], 4, 1, stdin);
      fread(buffers[i] = allocateBuffer(sizes[i]), 1, sizes[i], stdin);
    }
    kernel = kernels[next];
    unsigned signal = runApart(dispatch);
    fwrite(&signal, 4, 1, output);
    for (unsigned i = 0; i < dispatch.bufferCount; i++) fwrite(buffers[i], 1, sizes[i], output);
  }
}
