// A Windows program that puts dxcompiler.dll behind a pipe. `dxc.ts` builds it and runs it under Wine.
//
// Its arguments are the library's path, and "listing" to have what compiles disassembled.
// A request is strings that each end with a zero byte: the source, DXC's arguments, and an empty one.
// An answer is one such string: '+' and any listing, or '-' and DXC's messages.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// As much of DXC's COM interfaces as is used here. Each starts with the three methods of IUnknown.
typedef struct { const void *bytes; SIZE_T size; UINT codePage; } Buffer;
typedef struct Blob { struct BlobMethods *methods; } Blob;
typedef struct Result { struct ResultMethods *methods; } Result;
typedef struct Compiler { struct CompilerMethods *methods; } Compiler;

struct BlobMethods {
  void *unknown[3];
  void *(*bytes)(Blob *);
  SIZE_T (*size)(Blob *);
};
struct ResultMethods {
  void *unknown[3];
  HRESULT (*status)(Result *, HRESULT *);
  HRESULT (*output)(Result *, Blob **);
  HRESULT (*messages)(Result *, Blob **);
};
struct CompilerMethods {
  void *unknown[3];
  HRESULT (*compile)(Compiler *, const Buffer *, WCHAR **arguments, UINT count, void *includes, IID *, Result **);
  HRESULT (*disassemble)(Compiler *, const Buffer *, IID *, Result **);
};

static IID resultId;

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "could not %s\n", what);
  exit(1);
}

static void release(void *object) {
  ((IUnknown *)object)->lpVtbl->Release(object);
}

static Buffer contentsOf(Blob *blob) {
  return (Buffer){blob->methods->bytes(blob), blob->methods->size(blob), 0};
}

static void writeAndRelease(Blob *text) {
  Buffer contents = contentsOf(text);
  fwrite(contents.bytes, 1, strnlen(contents.bytes, contents.size), stdout);
  release(text);
}

static void writeListing(Compiler *compiler, Result *compiled) {
  Blob *object, *listing;
  Result *result;
  compiled->methods->output(compiled, &object);
  Buffer contents = contentsOf(object);
  require(SUCCEEDED(compiler->methods->disassemble(compiler, &contents, &resultId, &result)), "disassemble");
  result->methods->output(result, &listing);
  writeAndRelease(listing);
  release(result);
  release(object);
}

/** Answers one request, and gives where the next begins. */
static char *answer(Compiler *compiler, char *request, int wantsListing) {
  enum { MOST_ARGUMENTS = 256, LONGEST_ARGUMENT = 512 };
  static WCHAR storage[MOST_ARGUMENTS][LONGEST_ARGUMENT];
  WCHAR *arguments[MOST_ARGUMENTS];
  Buffer source = {request, strlen(request), CP_UTF8};
  UINT count = 0;
  for (request += source.size + 1; *request != 0; request += strlen(request) + 1, count++) {
    require(count < MOST_ARGUMENTS, "hold all the arguments");
    arguments[count] = storage[count];
    require(MultiByteToWideChar(CP_UTF8, 0, request, -1, arguments[count], LONGEST_ARGUMENT), "read an argument");
  }

  Result *result;
  HRESULT status = compiler->methods->compile(compiler, &source, arguments, count, NULL, &resultId, &result);
  require(SUCCEEDED(status), "run the compiler");
  result->methods->status(result, &status);
  putchar(SUCCEEDED(status) ? '+' : '-');
  if (FAILED(status)) {
    Blob *messages;
    result->methods->messages(result, &messages);
    writeAndRelease(messages);
  } else if (wantsListing) {
    writeListing(compiler, result);
  }
  putchar(0);
  fflush(stdout);
  release(result);
  return request + 1;
}

static Compiler *openCompiler(const char *path) {
  IID classId, compilerId;
  IIDFromString(L"{73e22d93-e6ce-47f3-b5bf-f0664f39c1b0}", &classId);
  IIDFromString(L"{228b4687-5a6a-4730-900c-9702b2203f54}", &compilerId);
  IIDFromString(L"{58346cda-dde7-4497-9461-6f87af5e0659}", &resultId);
  HMODULE library = LoadLibraryA(path);
  require(library != NULL, "load the library");
  HRESULT (*create)(IID *, IID *, Compiler **) = (void *)GetProcAddress(library, "DxcCreateInstance");
  Compiler *compiler;
  require(SUCCEEDED(create(&classId, &compilerId, &compiler)), "create the compiler");
  return compiler;
}

int main(int count, char **arguments) {
  // Wine would otherwise wait in a debugger after a crash.
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  char *requests = NULL;
  size_t size = 0;
  for (size_t capacity = 1 << 16; !feof(stdin); capacity *= 2) {
    requests = realloc(requests, capacity);
    size += fread(requests + size, 1, capacity - size, stdin);
  }
  Compiler *compiler = openCompiler(arguments[1]);
  for (char *request = requests; request < requests + size;) request = answer(compiler, request, count > 2);
}
