/* The C++ library prints why it aborts, which would make the WebAssembly file import a system's files. These take the
 * places of the two functions that print. */

_Noreturn void abort_message(const char* format, ...) {
  (void)format;
  __builtin_trap();
}

/* std::__libcpp_verbose_abort */
_Noreturn void verbose_abort(const char* format, ...) __asm__("_ZNSt3__222__libcpp_verbose_abortEPKcz");
_Noreturn void verbose_abort(const char* format, ...) {
  (void)format;
  __builtin_trap();
}
