/* A modest Cortex-M4. QEMU's mps2-an386 has memory at these addresses too. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 32K
}
ENTRY(Reset)
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .init_array : { constructors_begin = .; KEEP(*(SORT(.init_array*))) constructors_end = .; } > FLASH
  .data : { data_begin = .; *(.data*) data_end = .; } > RAM AT > FLASH
  data_image = LOADADDR(.data);
  .bss (NOLOAD) : { bss_begin = .; *(.bss*) *(COMMON) bss_end = .; } > RAM AT > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  ASSERT(stack_top - bss_end >= 4K, "less than 4 KiB is left for the stack")
}
