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

/* Debian builds the compiler's own 128-bit remainder with a stack protector, whose runtime would ask the system for
 * random bytes. */
unsigned long stack_guard __asm__("__stack_chk_guard") = 0x52495053;
_Noreturn void stack_smashed(void) __asm__("__stack_chk_fail");
_Noreturn void stack_smashed(void) { __builtin_trap(); }
