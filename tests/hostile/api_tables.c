// Expands api_list.inc, which bindings/generate writes from the headers, into the tables of api.h.
#include "hostile/api.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression,bugprone-suspicious-include)
#define SCALAR(name, sort) static const api_type type_##name = {#name, sort, sizeof(name), NULL};
static const api_type type_opaque = {"opaque", OPAQUE, 1, NULL};
SCALAR(float, REAL)
SCALAR(double, REAL)
SCALAR(uint8_t, WHOLE)
SCALAR(int32_t, WHOLE)
SCALAR(uint32_t, WHOLE)
SCALAR(int64_t, WHOLE)
SCALAR(uint64_t, WHOLE)

// A struct can point to one that is defined after it.
#define STRUCT(name, fields) static const api_type type_##name;
#define FUNCTION(name, result, arguments, parameters)
#include "hostile/api_list.inc"
#undef STRUCT
#undef FUNCTION

#define FIELD(holder, name, declared, table, stars, constant)                                      \
    {#name,                                                                                        \
     #declared,                                                                                    \
     &type_##table,                                                                                \
     stars,                                                                                        \
     constant,                                                                                     \
     offsetof(holder, name),                                                                       \
     sizeof(((holder *)0)->name)},
#define STRUCT(name, fields)                                                                       \
    static const variable fields_##name[] = {fields{0}};                                           \
    static const api_type type_##name = {#name, STRUCTURE, sizeof(name), fields_##name};

#define SIZE_WITH_0_STARS(declared) sizeof(declared)
#define SIZE_WITH_1_STARS(declared) sizeof(void *)
#define SIZE_WITH_2_STARS(declared) sizeof(void *)
#define PARAMETER(name, declared, table, stars, constant)                                          \
    {#name, #declared, &type_##table, stars, constant, 0, SIZE_WITH_##stars##_STARS(declared)},
#define POINTER(index) *(void **)at[index]
#define VALUE(index, type) *(type *)at[index]
#define RESULT_WITH_STATUS(call) call
#define RESULT_WITH_NO_STATUS(call) ((void)call, ARC_OK)
#define FUNCTION(name, result, arguments, parameters)                                              \
    static arc_status call_##name(void **at) {                                                     \
        (void)at;                                                                                  \
        return RESULT_WITH_##result(name arguments);                                               \
    }                                                                                              \
    static const variable parameters_##name[] = {parameters{0}};
#include "hostile/api_list.inc"
#undef STRUCT
#undef FUNCTION

#define STRUCT(name, fields) &type_##name,
#define FUNCTION(name, result, arguments, parameters)
const api_type *const api_structs[] = {
#include "hostile/api_list.inc"
    NULL};
#undef STRUCT
#undef FUNCTION

#define HAS_STATUS true
#define HAS_NO_STATUS false
#define STRUCT(name, fields)
#define FUNCTION(name, result, arguments, parameters)                                              \
    {#name, call_##name, parameters_##name, HAS_##result},
const api_function api_functions[] = {
#include "hostile/api_list.inc"
    {0}};
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression,bugprone-suspicious-include)
