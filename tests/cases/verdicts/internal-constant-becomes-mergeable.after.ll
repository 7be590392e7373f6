@a = internal unnamed_addr constant i8 1
@b = internal unnamed_addr constant i8 1
define ptr @f(i1 %c) {
  %p = select i1 %c, ptr @a, ptr @b
  ret ptr %p
}
