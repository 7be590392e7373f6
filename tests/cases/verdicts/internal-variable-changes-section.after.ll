@entry = internal global ptr @f, section ".data"
@llvm.used = appending global [1 x ptr] [ptr @entry], section "llvm.metadata"
define void @f() {
  ret void
}
