// The facets that read and write dates and times.
#include <ctime>
#include <locale>

extern "C" [[noreturn]] void __theriac_cannot_model(const char* what);

namespace {

constexpr int kSecondsPerDay = 24 * 60 * 60;
constexpr int kYearsPerCentury = 100;
// `tm_year` counts from its start.
constexpr int kFirstCentury = 19;

// The cache has a field for each name, one after the other.
void set_names(const char** first_field, std::initializer_list<const char*> names) {
  std::copy(names.begin(), names.end(), first_field);
}

}  // namespace

namespace std {

template <>
void __timepunct<char>::_M_initialize_timepunct(__c_locale /*handle*/) {
  if (_M_data == nullptr) _M_data = new __timepunct_cache<char>;
  _M_data->_M_date_format = _M_data->_M_date_era_format = "%m/%d/%y";
  _M_data->_M_time_format = _M_data->_M_time_era_format = "%H:%M:%S";
  _M_data->_M_date_time_format = _M_data->_M_date_time_era_format = "%a %b %e %H:%M:%S %Y";
  _M_data->_M_am = "AM";
  _M_data->_M_pm = "PM";
  _M_data->_M_am_pm_format = "%I:%M:%S %p";
  set_names(&_M_data->_M_day1,
            {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"});
  set_names(&_M_data->_M_aday1, {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"});
  set_names(&_M_data->_M_month01, {"January", "February", "March", "April", "May", "June", "July", "August",
                                   "September", "October", "November", "December"});
  set_names(&_M_data->_M_amonth01,
            {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"});
}

template <>
void __timepunct<char>::_M_put(char* text, size_t capacity, const char* format,
                               const tm* time) const noexcept {
  if (strftime(text, capacity, format, time) == 0) *text = 0;
}

// Completes the fields that follow from those that were read.
void __time_get_state::_M_finalize_state(tm* time) {
  if (_M_have_uweek || _M_have_wweek) __theriac_cannot_model("reading the number of a week");
  if (_M_have_I && _M_is_pm) time->tm_hour += 12;
  if (_M_have_century) {
    time->tm_year = (_M_want_century ? time->tm_year % kYearsPerCentury : 0) +
                    (_M_century - kFirstCentury) * kYearsPerCentury;
  }
  if (!_M_want_xday) return;
  tm new_year{};
  new_year.tm_year = time->tm_year;
  new_year.tm_mday = 1;
  tm day = new_year;
  const bool counts_days = _M_have_yday && !(_M_have_mon && _M_have_mday);
  day.tm_mon = counts_days ? 0 : time->tm_mon;
  day.tm_mday = counts_days ? time->tm_yday + 1 : time->tm_mday;
  const time_t seconds = timegm(&day) - timegm(&new_year);
  if (counts_days && !_M_have_mon) time->tm_mon = day.tm_mon;
  if (counts_days && !_M_have_mday) time->tm_mday = day.tm_mday;
  if (!_M_have_wday) time->tm_wday = day.tm_wday;
  if (!_M_have_yday) time->tm_yday = seconds / kSecondsPerDay;
}

template class __timepunct<char>;
template class time_get<char>;
template class time_put<char>;
template bool has_facet<time_get<char>>(const locale&) noexcept;
template bool has_facet<time_put<char>>(const locale&) noexcept;
template const __timepunct<char>& use_facet<__timepunct<char>>(const locale&);
template const time_get<char>& use_facet<time_get<char>>(const locale&);
template const time_put<char>& use_facet<time_put<char>>(const locale&);

}  // namespace std

namespace {

[[gnu::constructor(91)]] void install_time_facets() {
  [[clang::no_destroy]] static std::__timepunct_cache<char> cache(1);
  [[clang::no_destroy]] static std::__timepunct<char> names(&cache, 1);
  [[clang::no_destroy]] static std::time_get<char> reader(1);
  [[clang::no_destroy]] static std::time_put<char> writer(1);
  std::locale::_S_classic->_M_init_facet(&names);
  std::locale::_S_classic->_M_init_facet(&reader);
  std::locale::_S_classic->_M_init_facet(&writer);
}

}  // namespace
