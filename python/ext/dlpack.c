/* Reading a tensor that another library lends by DLPack. The capsule keeps it alive. */
#include "ext.h"

/* The start of a DLManagedTensor, as DLPack's specification lays it out. */
struct tensor {
    char *data;
    int32_t device_type, device_id;
    int32_t rank;
    uint8_t kind, bits;
    uint16_t lanes;
    const int64_t *shape, *strides;
    uint64_t byte_offset;
};

static const struct tensor *open_tensor(PyObject *capsule)
{
    const struct tensor *tensor = PyCapsule_GetPointer(capsule, "dltensor");
    bool is_contiguous = true;
    int64_t count = 1;

    for (int32_t k = tensor ? tensor->rank : 0; k-- > 0; count *= tensor->shape[k])
        is_contiguous &= !tensor->strides || tensor->shape[k] == 1 || tensor->strides[k] == count;
    if (!tensor || (tensor->lanes == 1 && (is_contiguous || count == 0)))
        return tensor;
    PyErr_SetString(PyExc_ValueError, "out must be contiguous");
    return NULL;
}

/* The name of its type, as NumPy would have it. */
PyObject *describe_tensor(PyObject *module, PyObject *capsule)
{
    static const char *const kinds[] = {"int",    "uint",    "float", "opaque",
                                        "bfloat", "complex", "bool"};
    const struct tensor *tensor = open_tensor(capsule);

    (void)module;
    if (!tensor)
        return NULL;
    return PyUnicode_FromFormat(
        "%s%d", tensor->kind < Py_ARRAY_LENGTH(kinds) ? kinds[tensor->kind] : "other",
        tensor->bits);
}

bool tensor_memory(PyObject *capsule, void **data, size_t *bytes)
{
    const struct tensor *tensor = open_tensor(capsule);

    if (!tensor)
        return false;
    *data = tensor->data ? tensor->data + tensor->byte_offset : NULL;
    *bytes = tensor->bits / 8U;
    for (int32_t k = 0; k < tensor->rank; k++)
        *bytes *= (size_t)tensor->shape[k];
    return true;
}
