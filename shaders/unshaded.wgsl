// For layers that have no material. `material.wgsl` takes its place in the others.

fn shaded(in: General, sample: Sample) -> Sample {
    return sample;
}
