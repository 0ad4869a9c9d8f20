//! The default adapter's device.

use std::time::{Duration, Instant};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn open() -> Self {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter =
            pollster::block_on(instance.request_adapter(&Default::default())).expect("an adapter");
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).expect("a device");
        Self { device, queue }
    }

    /// Submits what `record` records, and waits for the GPU. Returns how long the recording alone took.
    pub fn run(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> Duration {
        let (mut encoder, start) =
            (self.device.create_command_encoder(&Default::default()), Instant::now());
        record(&mut encoder);
        let time = start.elapsed();
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("a live device");
        time
    }
}
