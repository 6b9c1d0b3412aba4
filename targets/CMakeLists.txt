segue_add_to_core(api assembler codegen)
