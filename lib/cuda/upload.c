#include "cuda/upload.h"

#include <stdlib.h>

#include "base/error.h"
#include "core/advance.h"
#include "core/distribution.h"
#include "cuda/device_checks.h"

/* The upload as it is laid out. Until there is memory for it, this only counts bytes. */
struct packing {
    const struct upload *upload;
    size_t size;
};

/* Gives their address on the device. */
static const void *pack(struct packing *packing, const void *bytes, size_t size)
{
    const size_t offset = packing->size, word = sizeof(uint64_t);

    packing->size += (size + word - 1) / word * word;
    if (!packing->upload->staged)
        return NULL;
    memcpy(packing->upload->staged + offset, bytes, size);
    return packing->upload->on_device + offset;
}

static void pack_param(struct packing *packing, struct fill_job *job, const rngd_sampler *sampler,
                       size_t param)
{
    const struct argument *argument = &sampler->arguments[param];
    struct cursor cursor = {0};

    sampler_cursor(sampler, param, &cursor);
    if (cursor.rank == 0) {
        cursor_read(&cursor, 0, &job->scalars[param], 1);
        return;
    }
    if (cursor.elements)
        cursor.elements = pack(packing, cursor.elements, argument->count * sizeof(union scalar));
    job->cursors[param] = pack(packing, &cursor, sizeof cursor);
}

static const struct part *pack_part(struct packing *packing, const rngd_draw *draw)
{
    struct part part = draw->part->part;

    if (part.subsequences) {
        const uint64_t last = part.first + cursor_offset(&part.indices, draw->count - 1);
        part.subsequences =
            pack(packing, part.subsequences, (last / part.sequence_values + 1) * sizeof(uint64_t));
    }
    return pack(packing, &part, sizeof part);
}

static size_t pack_draw(const struct upload *upload, struct fill_job *job, const rngd_draw *draw)
{
    const rngd_sampler *sampler = draw->sampler;
    struct packing packing = {upload, 0};

    for (size_t i = 0; i < COLUMNS_MAX && sampler->distribution->params[i].name; i++)
        pack_param(&packing, job, sampler, i);
    if (sampler->method->begin)
        job->workspace =
            pack(&packing, draw->workspace, sampler->method->workspace_size(sampler, draw->count));
    if (gives_vectors(sampler))
        job->lists = pack(&packing, argument_elements(&sampler->arguments[0]),
                          sampler->arguments[0].count * sizeof(double));
    if (sampler->table)
        job->table = pack(&packing, sampler->table, sampler->table_size);
    if (draw->part)
        job->part = pack_part(&packing, draw);
    return packing.size;
}

/* A graph would copy again from memory that has been freed. */
static rngd_status check_not_captured(cudaStream_t stream, rngd_error **error)
{
    enum cudaStreamCaptureStatus capture;
    rngd_status status =
        status_of_cuda(cudaStreamIsCapturing(stream, &capture), "use the stream", error);

    if (status != RNGD_OK || capture == cudaStreamCaptureStatusNone)
        return status;
    return fail(error, RNGD_EINVAL, "cuda_stream",
                "a part, or a draw with arrays or lists, cannot be captured in a graph; draw it "
                "outside the capture");
}

rngd_status upload_begin(struct upload *upload, struct fill_job *job, const rngd_draw *draw,
                         cudaStream_t stream, rngd_error **error)
{
    *upload = (struct upload){0};

    const size_t size = pack_draw(upload, job, draw);
    if (size == 0)
        return RNGD_OK;

    void *on_device;
    rngd_status status = check_not_captured(stream, error);
    if (status == RNGD_OK)
        status = status_of_cuda(cudaMallocAsync(&on_device, size, stream),
                                "allocate the parameters", error);
    if (status != RNGD_OK)
        return status;

    /* CUDA may read the source after it returns, so that must not be the caller's. */
    *upload = (struct upload){malloc(size), on_device};
    if (!upload->staged)
        return fail(error, RNGD_ENOMEM, NULL, "there is no memory for a copy of the parameters");
    pack_draw(upload, job, draw);
    return status_of_cuda(
        cudaMemcpyAsync(on_device, upload->staged, size, cudaMemcpyHostToDevice, stream),
        "copy the parameters", error);
}

void upload_end(const struct upload *upload, cudaStream_t stream)
{
    if (upload->on_device)
        cudaFreeAsync(upload->on_device, stream);
    if (upload->staged && cudaLaunchHostFunc(stream, free, upload->staged) != cudaSuccess) {
        cudaStreamSynchronize(stream);
        free(upload->staged);
    }
}
