// The classes of `type_info` objects in the Itanium ABI. Compilers emit their fields and refer to their
// virtual tables. The interpreter reads those fields itself, when it matches a handler or casts a pointer.
#include <typeinfo>

// Whether a handler takes an exception. If so, it adjusts the pointer to the object.
extern "C" bool __theriac_catches(const std::type_info* handler, const std::type_info* thrown, void** object);

namespace __cxxabiv1 {

// For this class's destructor, the compiler also emits the `type_info` of each fundamental type.
struct __fundamental_type_info : std::type_info {
  ~__fundamental_type_info() override;
};
struct __array_type_info : std::type_info {
  ~__array_type_info() override;
};
struct __function_type_info : std::type_info {
  ~__function_type_info() override;
  bool __is_function_p() const override { return true; }
};
struct __enum_type_info : std::type_info {
  ~__enum_type_info() override;
};
class __class_type_info : public std::type_info {
 public:
  ~__class_type_info() override;
};
struct __si_class_type_info : __class_type_info {
  ~__si_class_type_info() override;
};
struct __vmi_class_type_info : __class_type_info {
  ~__vmi_class_type_info() override;
};
struct __pbase_type_info : std::type_info {
  ~__pbase_type_info() override;
};
struct __pointer_type_info : __pbase_type_info {
  ~__pointer_type_info() override;
  bool __is_pointer_p() const override { return true; }
};
struct __pointer_to_member_type_info : __pbase_type_info {
  ~__pointer_to_member_type_info() override;
};

__fundamental_type_info::~__fundamental_type_info() = default;
__array_type_info::~__array_type_info() = default;
__function_type_info::~__function_type_info() = default;
__enum_type_info::~__enum_type_info() = default;
__class_type_info::~__class_type_info() = default;
__si_class_type_info::~__si_class_type_info() = default;
__vmi_class_type_info::~__vmi_class_type_info() = default;
__pbase_type_info::~__pbase_type_info() = default;
__pointer_type_info::~__pointer_type_info() = default;
__pointer_to_member_type_info::~__pointer_to_member_type_info() = default;

}  // namespace __cxxabiv1

namespace std {

type_info::~type_info() = default;
bool type_info::__is_pointer_p() const { return false; }
bool type_info::__is_function_p() const { return false; }

bool type_info::__do_catch(const type_info* thrown, void** object, unsigned /*depth*/) const {
  return __theriac_catches(this, thrown, object);
}

bool type_info::__do_upcast(const __cxxabiv1::__class_type_info* base, void** object) const {
  return __theriac_catches(base, this, object);
}

}  // namespace std
