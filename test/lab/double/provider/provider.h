/* The app's side of the UI Automation double. It does nothing until the double first asks. */
#pragma once

#include "../common/channel.h"
#include "../common/properties.h"

struct provider {
  /* Adds the app's windows and controls, as they are now, to an empty tree. */
  void (*describe)(struct tree *tree);
  /* Acts on a control that exists and is fit for the action. It may run a modal loop. */
  HRESULT (*perform)(const struct request *request);
  /* Optional: says whether `describe` would give anything new, to spare a large tree being built again. */
  bool (*has_changed)(void);
};

/* provider.c */
/* Makes the window to which the double sends this process's requests. */
HWND create_provider_window(WNDPROC procedure);
void start_provider(const struct provider *provider);
/* Raises an event from a control as it is now. A change to the tree raises its own events. */
void raise_event_now(node_key sender, struct event event);

/* changes.c */
void raise_event(const struct tree *tree, int sender, struct event event);
void raise_changes(HWND provider, const struct tree *before, const struct tree *after);

/* parts.c */
node_key part_key(HWND window, int part);
HWND window_of_key(node_key key);
int part_of_key(node_key key);
int add_part(struct tree *tree, int parent, node_key key, CONTROLTYPEID type, const wchar_t *name,
             RECT bounds);
void add_title_bar(struct tree *tree, int parent, HWND window);
/* Returns false if the key isn't that of a title bar's button. */
bool press_title_bar_button(node_key key);
void describe_scrolling(struct tree *tree, int node, int first, int in_view, int count);
/* Works out which item a Scroll or SetScrollPercent request brings to the top of a list. */
HRESULT apply_scroll(const struct request *request, int *first, int in_view, int count);
