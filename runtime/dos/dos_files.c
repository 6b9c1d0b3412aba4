// Files, through DOS's handles.
#include "dos/calls.h"

static int succeeded(long result) { return (int)result == -1 ? -1 : 0; }

REGISTERS int __system_open(const char *name, int access) { return __dos_with(0x3D00 | access, name, 0, 0); }

REGISTERS int __system_create(const char *name, bool read_only) {
  return __dos_with(0x3C00, name, read_only ? ATTRIBUTE_READ_ONLY : 0, 0);
}

REGISTERS int __system_close(int handle) { return succeeded(__dos(0x3E00, 0, handle, 0)); }
REGISTERS long __system_read(int handle, void *data, size_t size) { return __dos_with(0x3F00, data, size, handle); }

REGISTERS long __system_write(int handle, const void *data, size_t size) {
  return __dos_with(0x4000, data, size, handle);
}

REGISTERS long __system_seek(int handle, long offset, int origin) {
  return __dos(0x4200 | origin, offset, handle, offset >> 16);
}

REGISTERS bool __system_is_device(int handle) {
  enum { IS_DEVICE = 0x80 };
  const int information = __dos(0x4400, 0, handle, 0) >> 16;
  return information != -1 && information & IS_DEVICE;
}

REGISTERS int __system_duplicate(int handle) { return __dos(0x4500, 0, handle, 0); }
REGISTERS int __system_redirect(int handle, int onto) { return succeeded(__dos(0x4600, 0, handle, onto)); }
REGISTERS int __system_remove(const char *name) { return succeeded(__dos_with(0x4100, name, 0, 0)); }

REGISTERS int __system_rename(const char *from, const char *to) {
  union REGS registers = {.x = {.ax = 0x5600, .dx = FP_OFF(from), .di = FP_OFF(to)}};
  intdosx(&registers, &registers, &(struct SREGS){.ds = FP_SEG(from), .es = FP_SEG(to)});
  return registers.x.cflag ? -1 : 0;
}

REGISTERS int __system_attributes(const char *name) {
  union REGS registers = {.x = {.ax = 0x4300, .dx = FP_OFF(name)}};
  intdosx(&registers, &registers, &(struct SREGS){.ds = FP_SEG(name)});
  return registers.x.cflag ? -1 : (int)registers.x.cx;
}
