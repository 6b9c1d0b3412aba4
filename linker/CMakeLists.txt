segue_add_to_core(.)
