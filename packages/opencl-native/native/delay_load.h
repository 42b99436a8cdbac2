// On Windows an addon imports Node-API from "node.exe" by name, and so would load in no other host, such as Electron.
// build-addon.mjs makes that import a delayed one, and this hook answers it with the running program.
#pragma once

#ifdef _WIN32
#include "library.h"
// It needs <windows.h>, which library.h includes.
#include <delayimp.h>

#include <cstring>

namespace kernelport {

inline FARPROC WINAPI findNodeInHost(unsigned step, DelayLoadInfo* import) {
  if (step != dliNotePreLoadLibrary || _stricmp(import->szDll, "node.exe") != 0) return nullptr;
  return reinterpret_cast<FARPROC>(GetModuleHandleW(nullptr));
}

}  // namespace kernelport

// MSVC declares this variable as const, and MinGW does not.
decltype(__pfnDliNotifyHook2) __pfnDliNotifyHook2 = kernelport::findNodeInHost;
#endif
