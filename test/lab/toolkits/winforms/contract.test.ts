import { defineContractTestsFor } from "../contract.js";

defineContractTestsFor("winforms");
