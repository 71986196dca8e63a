#include "channel.h"

#include <stdio.h>
#include <stdlib.h>

#define NAME_CAPACITY 64
#define TREE_CAPACITY (16 << 20)
#define EVENT_CAPACITY 1024
#define FNV_OFFSET 0xcbf29ce484222325ull
#define FNV_PRIME 0x100000001b3ull

struct published_tree {
  LRESULT version;
  enum subtree_caching subtree_caching;
  int start;
  int provider_calls;
  size_t sizes[3];
  char bytes[TREE_CAPACITY];
};

struct published_events {
  uint64_t count;
  struct event ring[EVENT_CAPACITY];
};

struct shared_memory open_shared_memory(const wchar_t *name, size_t size) {
  wchar_t mutex_name[NAME_CAPACITY];
  swprintf(mutex_name, ARRAYSIZE(mutex_name), L"%ls-lock", name);
  struct shared_memory memory = {
      .mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, size, name),
      .mutex = CreateMutexW(NULL, FALSE, mutex_name),
  };
  memory.contents = MapViewOfFile(memory.mapping, FILE_MAP_WRITE, 0, 0, size);
  return memory;
}

void close_shared_memory(struct shared_memory *memory) {
  UnmapViewOfFile(memory->contents);
  CloseHandle(memory->mapping);
  CloseHandle(memory->mutex);
}

void *lock_shared_memory(struct shared_memory *memory) {
  WaitForSingleObject(memory->mutex, INFINITE);
  return memory->contents;
}

void unlock_shared_memory(struct shared_memory *memory) {
  ReleaseMutex(memory->mutex);
}

static struct shared_memory open_tree_memory(const wchar_t *kind, DWORD owner) {
  wchar_t name[NAME_CAPACITY];
  swprintf(name, ARRAYSIZE(name), L"uia-double-%ls-%lx", kind, owner);
  return open_shared_memory(name, sizeof(struct published_tree));
}

static LRESULT version_of(const char *bytes, size_t size) {
  uint64_t hash = FNV_OFFSET;
  for (size_t index = 0; index < size; index++) {
    hash = (hash ^ (unsigned char)bytes[index]) * FNV_PRIME;
  }
  return (hash >> 1) | 1;
}

static LRESULT write_tree(struct shared_memory *memory, const struct tree *tree) {
  const struct buffer *parts[] = {&tree->nodes, &tree->properties, &tree->texts};
  struct published_tree *published = lock_shared_memory(memory);
  size_t size = 0;
  for (size_t index = 0; index < ARRAYSIZE(parts); index++) {
    if (size + parts[index]->size > TREE_CAPACITY) {
      fputs("The tree is too large for the UI Automation double.\n", stderr);
      exit(EXIT_FAILURE);
    }
    memcpy(published->bytes + size, parts[index]->bytes, parts[index]->size);
    published->sizes[index] = parts[index]->size;
    size += parts[index]->size;
  }
  LRESULT version = version_of(published->bytes, size);
  published->version = version;
  published->subtree_caching = tree->subtree_caching;
  published->start = tree->start;
  published->provider_calls = tree->provider_calls;
  unlock_shared_memory(memory);
  return version;
}

static LRESULT read_tree(struct shared_memory *memory, struct tree *tree) {
  struct buffer *parts[] = {&tree->nodes, &tree->properties, &tree->texts};
  const struct published_tree *published = lock_shared_memory(memory);
  const char *bytes = published->bytes;
  for (size_t index = 0; index < ARRAYSIZE(parts); index++) {
    append_bytes(parts[index], bytes, published->sizes[index]);
    bytes += published->sizes[index];
  }
  tree->subtree_caching = published->subtree_caching;
  tree->start = published->start;
  tree->provider_calls = published->provider_calls;
  LRESULT version = published->version;
  unlock_shared_memory(memory);
  return version;
}

LRESULT publish_tree(HWND provider, const struct tree *tree) {
  static struct shared_memory memory;
  if (memory.contents == NULL) {
    memory = open_tree_memory(L"tree", HandleToLong(provider));
  }
  return write_tree(&memory, tree);
}

LRESULT read_published_tree(HWND provider, struct tree *tree) {
  struct shared_memory memory = open_tree_memory(L"tree", HandleToLong(provider));
  LRESULT version = read_tree(&memory, tree);
  close_shared_memory(&memory);
  return version;
}

static _Thread_local struct shared_memory partial_tree_memory;

void expect_partial_tree(void) {
  if (partial_tree_memory.contents == NULL) {
    partial_tree_memory = open_tree_memory(L"partial-tree", GetCurrentThreadId());
  }
}

void publish_partial_tree(DWORD reader, const struct tree *tree) {
  struct shared_memory memory = open_tree_memory(L"partial-tree", reader);
  write_tree(&memory, tree);
  close_shared_memory(&memory);
}

void read_partial_tree(struct tree *tree) {
  read_tree(&partial_tree_memory, tree);
}

static BOOL CALLBACK open_event_memory(INIT_ONCE *, void *memory, void **) {
  *(struct shared_memory *)memory = open_shared_memory(L"uia-double-events", sizeof(struct published_events));
  return TRUE;
}

static struct shared_memory *event_memory(void) {
  static INIT_ONCE once;
  static struct shared_memory memory;
  InitOnceExecuteOnce(&once, open_event_memory, &memory, NULL);
  return &memory;
}

void publish_event(const struct event *event) {
  struct published_events *events = lock_shared_memory(event_memory());
  events->ring[events->count % EVENT_CAPACITY] = *event;
  events->count++;
  unlock_shared_memory(event_memory());
}

uint64_t published_event_count(void) {
  const volatile struct published_events *events = event_memory()->contents;
  return events->count;
}

bool read_published_event(uint64_t serial, struct event *event) {
  const struct published_events *events = lock_shared_memory(event_memory());
  bool is_kept = events->count - serial <= EVENT_CAPACITY;
  *event = events->ring[serial % EVENT_CAPACITY];
  unlock_shared_memory(event_memory());
  return is_kept;
}
