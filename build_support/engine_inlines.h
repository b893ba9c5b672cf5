/* Inline forms of the commonest calls in mypyc's C. A full build puts this before each module. */

#include <Python.h>
#include <CPy.h>

#ifndef Py_GIL_DISABLED

/* An object that is in use has a count of 1 or more. Knowing that, the compiler can cancel an
   increment against the decrement that follows it. */
static inline void conjury_incref(PyObject *object) {
    if (Py_REFCNT(object) < 1) {
        CPy_Unreachable();
    }
    Py_INCREF(object);
}

static inline int conjury_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size >= ((PyListObject *)list)->allocated) {
        return PyList_Append(list, item);
    }
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    Py_SET_SIZE(list, size + 1);
    return 0;
}

/* Unlike `list.pop`, it keeps the list's room, which a stack of steps soon needs again. */
static inline PyObject *conjury_pop_last(PyObject *list) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size == 0) {
        return CPyList_PopLast(list);
    }
    PyObject *item = PyList_GET_ITEM(list, size - 1);
    Py_SET_SIZE(list, size - 1);
    return item;
}

/* A byte of a plain bytearray, by an index that is in range. All else is left to mypyc's own. */
CPyTagged CPyByteArray_GetItem(PyObject *bytes, CPyTagged index);
bool CPyByteArray_SetItem(PyObject *bytes, CPyTagged index, CPyTagged value);

static inline bool conjury_has_byte(PyObject *bytes, CPyTagged index) {
    return PyByteArray_CheckExact(bytes) && CPyTagged_CheckShort(index) &&
           (index >> 1) < (size_t)Py_SIZE(bytes);
}

static inline CPyTagged conjury_get_byte(PyObject *bytes, CPyTagged index) {
    if (unlikely(!conjury_has_byte(bytes, index))) {
        return CPyByteArray_GetItem(bytes, index);
    }
    return (CPyTagged)(unsigned char)((PyByteArrayObject *)bytes)->ob_start[index >> 1] << 1;
}

static inline bool conjury_set_byte(PyObject *bytes, CPyTagged index, CPyTagged value) {
    if (unlikely(!conjury_has_byte(bytes, index) || (value & ~(CPyTagged)(255 << 1)))) {
        return CPyByteArray_SetItem(bytes, index, value);
    }
    ((PyByteArrayObject *)bytes)->ob_start[index >> 1] = (char)(value >> 1);
    return true;
}

/* A cast nearly always succeeds, and by the chain of first bases, which needs no call to follow. */
static inline int conjury_is_a(PyObject *object, PyTypeObject *wanted) {
    for (PyTypeObject *type = Py_TYPE(object); type != NULL; type = type->tp_base) {
        if (type == wanted) {
            return 1;
        }
    }
    return PyType_IsSubtype(Py_TYPE(object), wanted);
}

#undef PyObject_TypeCheck
#define PyObject_TypeCheck(object, type) conjury_is_a((PyObject *)(object), (type))
#undef CPy_INCREF
#define CPy_INCREF(object) conjury_incref((PyObject *)(object))
#define CPyByteArray_GetItem conjury_get_byte
#define CPyByteArray_SetItem conjury_set_byte
#define PyList_Append conjury_append
#define CPyList_PopLast conjury_pop_last

#endif
