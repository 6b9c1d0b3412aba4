#include "internal/system.h"

int __NEAR _doserrno;

REGISTERS int __system_error(unsigned code) {
  static const unsigned char __NEAR errors[] = {
      EIO,   EINVAL,  ENOENT, ENOENT, EMFILE, EACCES, EBADF,  ENOMEM, ENOMEM, ENOMEM,
      E2BIG, ENOEXEC, EINVAL, EINVAL, EIO,    ENODEV, EACCES, EXDEV,  ENOENT,
  };
  _doserrno = code;
  return fail(code < sizeof errors ? errors[code] : EACCES);
}
