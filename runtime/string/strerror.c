#include "internal/library.h"

// One array rather than many literals, which could not be dropped with it.
static const struct {
  unsigned char error;
  char text[25];
} messages[] = {
    {0, "No error"},
    {EPERM, "Operation not permitted"},
    {ENOENT, "No such file or folder"},
    {EINTR, "Interrupted"},
    {EIO, "Input/output error"},
    {E2BIG, "Argument list too long"},
    {ENOEXEC, "Not a program"},
    {EBADF, "Bad file handle"},
    {EAGAIN, "Try again"},
    {ENOMEM, "Not enough memory"},
    {EACCES, "Permission denied"},
    {EFAULT, "Bad address"},
    {EBUSY, "Device is busy"},
    {EEXIST, "File exists"},
    {EXDEV, "Not on the same drive"},
    {ENODEV, "No such device"},
    {ENOTDIR, "Not a folder"},
    {EISDIR, "Is a folder"},
    {EINVAL, "Invalid argument"},
    {ENFILE, "File table is full"},
    {EMFILE, "Too many open files"},
    {ENOTTY, "Not a terminal"},
    {EFBIG, "File too large"},
    {ENOSPC, "No space left on device"},
    {ESPIPE, "Illegal seek"},
    {EROFS, "Read-only file system"},
    {EPIPE, "Broken pipe"},
    {EDOM, "Argument out of domain"},
    {ERANGE, "Result out of range"},
    {ENAMETOOLONG, "File name too long"},
    {ENOSYS, "Function not implemented"},
    {ENOTEMPTY, "Folder not empty"},
    {EILSEQ, "Illegal byte sequence"},
    {EOVERFLOW, "Value too large"},
};

char *strerror(int error) {
  for (size_t i = 0; i < COUNT(messages); ++i)
    if (messages[i].error == error)
      return (char *)messages[i].text;
  return "Unknown error";
}
