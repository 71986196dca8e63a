/* Answers the double's requests on the app's own thread. */
#include "provider.h"

#include <stdio.h>

#define WATCH_TIMER 1
#define WATCH_MILLISECONDS 100
#define TITLE_CAPACITY 16

static const struct provider *app;
static HWND provider_window;
static struct tree current;
static LRESULT version;

static void refresh(void) {
  if (app->has_changed != NULL && !app->has_changed() && version != 0) {
    return;
  }
  struct tree before = current;
  LRESULT version_before = version;
  current = (struct tree){0};
  app->describe(&current);
  version = publish_tree(provider_window, &current);
  if (version_before == 0) {
    /* From now on a client may be listening for what a person changes. */
    SetTimer(provider_window, WATCH_TIMER, WATCH_MILLISECONDS, NULL);
  } else if (version != version_before) {
    raise_changes(provider_window, &before, &current);
  }
  clear_tree(&before);
}

void raise_event_now(node_key sender, struct event event) {
  refresh();
  int node = find_node(&current, sender);
  if (node != NO_NODE) {
    event.provider = provider_window;
    raise_event(&current, node, event);
  }
}

static HRESULT check_range_value(int node, double value) {
  if (number_of(&current, node, UIA_RangeValueIsReadOnlyPropertyId)) {
    return UIA_E_INVALIDOPERATION;
  }
  bool fits = value >= number_of(&current, node, UIA_RangeValueMinimumPropertyId) &&
              value <= number_of(&current, node, UIA_RangeValueMaximumPropertyId);
  return fits ? S_OK : E_INVALIDARG;
}

/* The refusals that every provider owes its clients. */
static HRESULT check(const struct request *request) {
  int node = find_node(&current, request->key);
  if (node == NO_NODE) {
    return UIA_E_ELEMENTNOTAVAILABLE;
  }
  if (request->action == ACTION_REALIZE) {
    return S_OK;
  }
  if (node_at(&current, node)->is_placeholder) {
    return UIA_E_ELEMENTNOTAVAILABLE;
  }
  if (request->action != ACTION_SCROLL_INTO_VIEW && !number_of(&current, node, UIA_IsEnabledPropertyId)) {
    return UIA_E_ELEMENTNOTENABLED;
  }
  int expansion = number_of(&current, node, UIA_ExpandCollapseExpandCollapseStatePropertyId);
  switch (request->action) {
  case ACTION_SET_VALUE:
    return number_of(&current, node, UIA_ValueIsReadOnlyPropertyId) ? UIA_E_INVALIDOPERATION : S_OK;
  case ACTION_SET_RANGE_VALUE:
    return check_range_value(node, request->number);
  case ACTION_EXPAND:
  case ACTION_COLLAPSE:
    return expansion == ExpandCollapseState_LeafNode ? UIA_E_INVALIDOPERATION : S_OK;
  default:
    return S_OK;
  }
}

static LRESULT answer(const struct request *request) {
  refresh();
  if (request->action == ACTION_READ) {
    return version;
  }
  HRESULT result = check(request);
  if (FAILED(result)) {
    return result;
  }
  if (request->focuses_first) {
    app->perform(&(struct request){.action = ACTION_FOCUS, .key = request->key});
  }
  result = app->perform(request);
  if (SUCCEEDED(result) && request->action == ACTION_INVOKE) {
    raise_event_now(request->key, (struct event){.id = UIA_Invoke_InvokedEventId});
  } else {
    refresh();
  }
  return result;
}

static LRESULT CALLBACK provider_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam) {
  switch (message) {
  case WM_COPYDATA:
    return answer(((const COPYDATASTRUCT *)lparam)->lpData);
  case WM_TIMER:
    refresh();
    return 0;
  default:
    return DefWindowProcW(window, message, wparam, lparam);
  }
}

HWND create_provider_window(WNDPROC procedure) {
  WNDCLASSW provider_class = {.lpfnWndProc = procedure, .lpszClassName = PROVIDER_CLASS};
  RegisterClassW(&provider_class);
  wchar_t title[TITLE_CAPACITY];
  swprintf(title, ARRAYSIZE(title), L"%lu", GetCurrentProcessId());
  return CreateWindowW(PROVIDER_CLASS, title, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
}

void start_provider(const struct provider *provider) {
  app = provider;
  provider_window = create_provider_window(provider_procedure);
}
