/* Reading a tensor that another library lends by DLPack. The capsule keeps it alive. */
#include "ext.h"

/* A DLTensor, as DLPack's specification lays it out. A capsule with no version starts with one. */
struct tensor {
    char *data;
    int32_t device_type, device_id;
    int32_t rank;
    uint8_t kind, bits;
    uint16_t lanes;
    const int64_t *shape, *strides;
    uint64_t byte_offset;
};

/* A DLManagedTensorVersioned. Another major version may lay out the flags and tensor otherwise. */
struct versioned_tensor {
    uint32_t major, minor;
    void *context, (*deleter)(struct versioned_tensor *);
    uint64_t flags;
    struct tensor tensor;
};

enum {
    READ_ONLY = 1,
    IS_COPIED = 2
};

static const struct tensor *refuse(const char *message)
{
    PyErr_SetString(PyExc_ValueError, message);
    return NULL;
}

static size_t count_of(const struct tensor *tensor)
{
    size_t count = 1;

    for (int32_t k = 0; k < tensor->rank; k++)
        count *= (size_t)tensor->shape[k];
    return count;
}

static const struct tensor *checked(const struct tensor *tensor)
{
    bool is_contiguous = tensor->lanes == 1;
    size_t count = 1;

    for (int32_t k = tensor->rank; k-- > 0; count *= (size_t)tensor->shape[k])
        is_contiguous &=
            !tensor->strides || tensor->shape[k] == 1 || (size_t)tensor->strides[k] == count;
    if (count == 0)
        return tensor;
    if (!is_contiguous)
        return refuse("out must be contiguous");
    if (!tensor->data)
        return refuse("out has no memory of its own to fill");
    if (tensor->bits >= 8 && ((uintptr_t)tensor->data + tensor->byte_offset) % (tensor->bits / 8U))
        return refuse("out must be aligned");
    return tensor;
}

static const struct tensor *open_tensor(PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, "dltensor"))
        return checked(PyCapsule_GetPointer(capsule, "dltensor"));

    const struct versioned_tensor *lent = PyCapsule_GetPointer(capsule, "dltensor_versioned");
    if (!lent)
        return NULL;
    if (lent->major != 1)
        return refuse("out must come by version 1 of DLPack");
    if (lent->flags & READ_ONLY)
        return refuse("out is read-only");
    if (lent->flags & IS_COPIED)
        return refuse("out's library lends only a copy of it, so it cannot be filled in place");
    return checked(&lent->tensor);
}

/* The name of its type, as NumPy would have it; its device's type; and whether it has a version. */
PyObject *describe_tensor(PyObject *module, PyObject *capsule)
{
    static const char *const kinds[] = {"int",    "uint",    "float", "opaque",
                                        "bfloat", "complex", "bool"};
    const struct tensor *tensor = open_tensor(capsule);

    (void)module;
    if (!tensor)
        return NULL;
    return Py_BuildValue(
        "NiN",
        PyUnicode_FromFormat("%s%d",
                             tensor->kind < Py_ARRAY_LENGTH(kinds) ? kinds[tensor->kind] : "other",
                             tensor->bits),
        tensor->device_type, PyBool_FromLong(!PyCapsule_IsValid(capsule, "dltensor")));
}

bool tensor_memory(PyObject *capsule, void **data, size_t *bytes)
{
    const struct tensor *tensor = open_tensor(capsule);

    if (!tensor)
        return false;
    *data = tensor->data ? tensor->data + tensor->byte_offset : NULL;
    *bytes = tensor->bits / 8U * count_of(tensor);
    return true;
}
