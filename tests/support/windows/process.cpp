#include "tests/support/process.hpp"

#include <windows.h>

namespace test {
namespace {

constexpr std::string_view preload = "PRELOAD=";

std::wstring wide(const std::string& text) { return fs::path(text).native(); }

/// Quotes a word as CommandLineToArgvW reads it: backslashes are doubled only before a quotation mark.
std::wstring quoted_word(const std::wstring& word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

/// The first of two entries with one name counts.
std::wstring environment_block(const Arguments& own) {
  std::wstring block;
  for (const std::string& entry : own) block += wide(entry) + L'\0';
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> inherited(GetEnvironmentStringsW(),
                                                                               FreeEnvironmentStringsW);
  for (const wchar_t* entry = inherited.get(); *entry != 0; entry += std::wcslen(entry) + 1)
    (block += entry) += L'\0';
  return block;
}

HANDLE inheritable_file(const fs::path& path, DWORD access) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                     OPEN_ALWAYS, 0, nullptr);
}

/// A system library's function, which has the same address in every process.
template <typename Function>
Function system_function(const wchar_t* library, const char* name) {
  return reinterpret_cast<Function>(reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name)));
}

/// Makes a suspended program load a library before it starts, as LD_PRELOAD does.
void load_into(const PROCESS_INFORMATION& program, const std::wstring& library) {
  const std::size_t bytes = (library.size() + 1) * sizeof(wchar_t);
  void* name = VirtualAllocEx(program.hProcess, nullptr, bytes, MEM_COMMIT, PAGE_READWRITE);
  WriteProcessMemory(program.hProcess, name, library.c_str(), bytes, nullptr);
  QueueUserAPC(system_function<PAPCFUNC>(L"kernel32", "LoadLibraryW"), program.hThread,
               reinterpret_cast<ULONG_PTR>(name));
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is a number.
HANDLE handle_of(std::intptr_t id) { return reinterpret_cast<HANDLE>(id); }

}  // namespace

Process::Process(const fs::path& folder, Arguments command, const Arguments& environment) {
  std::wstring line;
  for (const std::string& word : command) line += quoted_word(wide(word)) + L' ';
  std::wstring block =
      environment_block(environment + Arguments{"SUSPENDED=" + (logs_ / "suspended").string()});
  STARTUPINFOW streams{.cb = sizeof streams,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = inheritable_file("NUL", GENERIC_READ),
                       .hStdOutput = inheritable_file(logs_ / "out", GENERIC_WRITE),
                       .hStdError = inheritable_file(logs_ / "err", GENERIC_WRITE)};
  PROCESS_INFORMATION program{};
  const BOOL started = CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                                      CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | DETACHED_PROCESS,
                                      block.data(), folder.c_str(), &streams, &program);
  const DWORD failure = GetLastError();
  for (HANDLE stream : {streams.hStdInput, streams.hStdOutput, streams.hStdError}) CloseHandle(stream);
  if (started == 0)
    throw std::runtime_error("cannot start " + command.front() + ": error " + std::to_string(failure));
  for (const std::string& entry : environment) {
    if (entry.starts_with(preload)) load_into(program, wide(entry.substr(preload.size())));
  }
  ResumeThread(program.hThread);
  CloseHandle(program.hThread);
  id_ = reinterpret_cast<std::intptr_t>(program.hProcess);
}

// A console delivers Ctrl-C by starting a thread on this function.
void Process::interrupt() const {
  HANDLE thread = CreateRemoteThread(handle_of(id_), nullptr, 0,
                                     system_function<LPTHREAD_START_ROUTINE>(L"kernelbase", "CtrlRoutine"),
                                     reinterpret_cast<void*>(CTRL_C_EVENT), 0, nullptr);
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

void Process::kill() const { TerminateProcess(handle_of(id_), static_cast<UINT>(killed)); }

// The faults' library makes this file, and holds up every file operation for as long as it is there.
void Process::wait_until_suspended() const {
  while (!fs::exists(logs_ / "suspended")) {
    if (WaitForSingleObject(handle_of(id_), 20) != WAIT_TIMEOUT)
      throw std::runtime_error("the program ended");
  }
}

void Process::resume() const { fs::remove(logs_ / "suspended"); }

int Process::wait_for_code() const {
  DWORD code = 0;
  WaitForSingleObject(handle_of(id_), INFINITE);
  GetExitCodeProcess(handle_of(id_), &code);
  CloseHandle(handle_of(id_));
  return static_cast<int>(code);
}

Arguments with_fault(const std::string& fault) { return {fault, std::string(preload) + TILEWRIGHT_FAULTS}; }

std::string write_mark(const fs::path& path) {
  HANDLE file = inheritable_file(path, FILE_READ_ATTRIBUTES);
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(file, &facts);
  CloseHandle(file);
  return std::to_string(facts.nFileIndexLow) + ' ' + std::to_string(facts.ftLastWriteTime.dwLowDateTime);
}

}  // namespace test
